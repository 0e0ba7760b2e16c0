"""From a model's name to its server and key."""

import ipaddress
import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from evalkit.errors import InputError, did_you_mean

PROVIDERS: dict[str, tuple[str, str | None]] = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "xai": ("https://api.x.ai/v1", "XAI_API_KEY"),
    "deepseek": ("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "ollama": ("http://127.0.0.1:11434/v1", None),
    "vllm": ("http://127.0.0.1:8000/v1", None),
}
DEFAULT_LOCAL = "HuggingFaceTB/SmolLM2-360M-Instruct"


@dataclass(frozen=True)
class Endpoint:
    name: str  # as tables show it
    model: str  # as the server knows it; with its revision, for a local model
    url: str  # "local" for a local model, whose port changes
    provider: str | None = None
    key_env: str | None = None

    def key(self) -> str | None:
        if self.key_env is None:
            return None
        key = os.environ.get(self.key_env, "").strip()
        if not key:
            raise InputError(f"{self.name} needs a key: set the environment variable {self.key_env}.")
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{self.key_env} holds characters that no key has.")
        return key


def is_local(name: str) -> bool:
    return name.partition("/")[0] == "local"


def resolve(name: str, base_url: str | None = None, api_key_env: str | None = None) -> Endpoint:
    """A provider's key goes to that provider alone. Any other server gets a key only by `api_key_env`."""
    if api_key_env and not (api_key_env in os.environ or re.fullmatch(r"[A-Z_][A-Z0-9_]*", api_key_env)):
        raise InputError("api_key_env must be the name of an environment variable that is set, not the key itself.")
    prefix, _, rest = name.partition("/")
    if base_url:
        url = _checked(base_url)
        owner = next((p for p, (home, _) in PROVIDERS.items() if urlsplit(home)[:2] == urlsplit(url)[:2]), None)
        if rest and prefix in (owner, "ollama", "vllm"):
            owner = owner or prefix
            return Endpoint(name, rest, url, owner, api_key_env or PROVIDERS[owner][1])
        return Endpoint(name, name, url, owner, api_key_env or (PROVIDERS[owner][1] if owner else None))
    if is_local(name):
        from evalkit.llm.local import pinned

        return Endpoint(
            "local/" + (rest or DEFAULT_LOCAL).partition("@")[0], pinned(rest or DEFAULT_LOCAL), "local", "local"
        )
    provider, model = (prefix, rest) if rest else ("openai", name)
    if provider not in PROVIDERS:
        raise InputError(
            f"{name}: unknown provider {prefix!r}.{did_you_mean(prefix, [*PROVIDERS, 'local'])} "
            f"Use one of {', '.join(PROVIDERS)} or local, or give the server's base URL."
        )
    url, key_env = PROVIDERS[provider]
    if provider == "openai":
        url = _checked(os.environ.get("OPENAI_BASE_URL") or url)
    return Endpoint(name, model, url, provider, api_key_env or key_env)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _checked(url: str) -> str:
    if "@" in url or "?" in url:
        raise InputError("A base URL is written into runs, so it may hold no key or query. Use api_key_env.")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise InputError(f"{url!r} is not a base URL, which looks like http://localhost:8000/v1")
    return url.rstrip("/").removesuffix("/chat/completions")

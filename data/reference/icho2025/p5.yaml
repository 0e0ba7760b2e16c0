id: 5
title: Flash desalination
points: 16
weight: 6.5
parts:
  - id: 5.1
    points: 2
    source: Scheme p. 22.
    solution: The molality is 0.6114 mol/kg and i = 2, so the boiling point rises by 0.626 K to 100.63 °C.
    slots:
      - id: T
        ask: the boiling point
        kind: number
        unit: degC
        substitute: 100.35
        key: {value: 100.626, abs_tol: 0.01}
        tiers:
          - {key: {value: 100.6, abs_tol: 0}, reason: rounded to a tenth of a degree}
          - {key: {value: 373.8, unit: K, abs_tol: 0}, reason: rounded to a tenth of a degree}
        method:
          - {line: Takes 96.55 g of water for every 3.45 g of NaCl., points: 0.5}
          - {line: Finds the molality from M(NaCl) = 58.44 g/mol., points: 0.5}
          - {line: Finds the elevation with i = 2., points: 0.5}

  - id: 5.2
    points: 2
    source: Scheme p. 22.
    solution: An elevation of 4.85 K means 4.736 mol/kg, or 276.8 g of NaCl in 1276.8 g of solution, which is 21.7%.
    slots:
      - id: w
        ask: the mass percentage of NaCl
        kind: number
        unit: percent
        key: {value: 21.68, abs_tol: 0.1}
        method:
          - {line: "Finds the elevation, 4.85 K.", points: 0.5}
          - {line: "Finds the molality, 4.74 mol/kg.", points: 0.5}

  - id: 5.3
    points: 3
    relies_on: [5.1]
    source: Scheme p. 23.
    solution: The Clausius-Clapeyron equation, from 373.78 K at 1 atm, gives 401.88 K or 128.73 °C at 2.50 atm.
    slots:
      - id: T
        ask: the boiling point at 2.50 atm
        kind: number
        unit: degC
        key: {value: 128.73, abs_tol: 0.15}
        tiers:
          - {key: {value: 129, abs_tol: 0}, reason: rounded to the three figures of the pressure}
          - carry: 1 / (1 / (T + 273.15) - 8.314 * ln(2.5) / 40716) - 273.15
            using: {T: 5.1/T}
            reason: follows from the earlier boiling point
        method:
          - {line: "Starts from the boiling point of seawater, in kelvin, at 1 atm.", points: 0.5}
          - {line: "Uses the molar enthalpy, 40.716 kJ/mol.", points: 0.5}
          - {line: Relates the two boiling points by Clausius-Clapeyron., points: 1}

  - id: 5.4
    points: 2
    relies_on: [5.3]
    source: Scheme p. 23, which allows the cooling mass with or without the evaporated water.
    solution: Cooling 2 kg from 100 °C to 97 °C frees 23.1 kJ, which evaporates 0.565 mol (0.567 for a constant mass).
    slots:
      - id: n
        ask: the amount of water that evaporates
        kind: number
        unit: mol
        substitute: 0.56
        key: {value: 0.566, abs_tol: 0.005}
        method:
          - {line: Equates the heat freed by cooling with the heat of evaporation., points: 0.5}
          - {line: "Writes the heat freed by cooling, about 23.1 kJ.", points: 0.5}
          - {line: Writes the heat of evaporation in terms of n., points: 0.5}

  - id: 5.5
    points: 2
    relies_on: [5.4]
    source: Scheme p. 24.
    solution: The first 99 L hold 2.292 mol of vapour. With 0.565 mol more, in 98 L at 370.15 K, p = 0.885 atm.
    slots:
      - id: p
        called: [p_f]
        ask: the final vapour pressure
        kind: number
        unit: atm
        key: {value: 0.885, abs_tol: 0.003}
        tiers:
          - {key: {value: 0.89, abs_tol: 0}, reason: rounded to the two figures of the cooling by 3.0 K}
          - {carry: (2.292 + n) * 8.314 * 370.15 / 0.098 / 101325, using: {n: 5.4/n}, reason: follows from the earlier amount}
        method:
          - {line: "Finds the initial amount of vapour, 2.29 mol.", points: 1}
          - {line: Adds the evaporated amount to it., points: 0.5}

  - id: 5.6
    points: 2
    relies_on: [5.4]
    source: Scheme p. 24.
    solution: 1 kg × 3.85 kJ/(kg K) × 85 K = 327.25 kJ = 0.0909 kWh.
    slots:
      - id: E
        ask: the energy for one kilogram
        kind: number
        unit: kWh
        substitute: 0.1
        key: {value: 0.0909, rel_tol: 0.005}
        method:
          - {line: Takes a rise of 85 K., points: 0.5}
          - {line: "Finds the heat, 327 kJ.", points: 1}

  - id: 5.7
    points: 1
    source: Scheme p. 24.
    solution: 5.0e7 kg / 0.85 / 0.9655 = 6.09e7 kg.
    slots:
      - id: m
        ask: the mass of seawater for one day
        kind: number
        unit: kg
        substitute: 6.0e+7
        key: {value: 6.09e+7, rel_tol: 0.005}
        method:
          - {line: Finds that the seawater must hold 5.88e7 kg of water., points: 0.5}

  - id: 5.8
    points: 2
    relies_on: [5.6, 5.7]
    source: Scheme p. 24. Its 344,292 comes from rounded steps; without rounding the result is 344,421.
    solution: The plant needs 5.54e6 kWh a day, the panels must give 8.26e6 kWh, and at 24 kWh each that takes 3.44e5.
    slots:
      - id: N
        ask: the number of panels
        kind: number
        key: {value: 3.444e+5, rel_tol: 0.005}
        tiers:
          - {key: {value: 3.4e+5, abs_tol: 0}, reason: rounded to the two figures of the efficiency}
          - {carry: E * m / 0.67 / 24, using: {E: 5.6/E, m: 5.7/m}, reason: follows from the earlier energy and mass}
        method:
          - {line: Multiplies the daily mass by the energy per kilogram., points: 0.5}
          - {line: Divides that energy by the efficiency., points: 0.75}

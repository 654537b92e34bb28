format: 1
name: world
kind: planet
agent: default
sea_level: 100
spawns:
  - {name: player, at: [6.31, 1.92]}
  - {name: Carter, behavior: carter, agent: cart, at: [7.09, 4.08], route: trade}
  - name: Ada
    behavior: villager
    at: [19.1, -10.19]
    variables: {farm: river_farm, town: highmarket, workday: 7}
  - name: Bram
    behavior: villager
    at: [19.1, -12.01]
    variables: {farm: river_farm, town: highmarket, workday: 18}
  - name: Cora
    behavior: villager
    at: [-8.6, -11.53]
    variables: {farm: hill_farm, town: highmarket, workday: 7}
  - name: Dirk
    behavior: villager
    at: [-8.6, -13.27]
    variables: {farm: hill_farm, town: highmarket, workday: 17}
  - name: Edda
    behavior: villager
    at: [17.7, 30.9]
    variables: {farm: bay_farm, town: eastwick, workday: 4}
  - name: Finn
    behavior: villager
    at: [17.7, 29.1]
    variables: {farm: bay_farm, town: eastwick, workday: 19}
  - name: Greta
    behavior: villager
    at: [-3.3, 35.46]
    variables: {farm: south_farm, town: eastwick, workday: 4}
  - name: Hob
    behavior: villager
    at: [-3.3, 33.74]
    variables: {farm: south_farm, town: eastwick, workday: 17}
  - name: Ines
    behavior: villager
    at: [40.1, -18.78]
    variables: {farm: cape_farm, town: northwold, workday: 7}
  - name: Jory
    behavior: villager
    at: [40.1, -21.02]
    variables: {farm: cape_farm, town: northwold, workday: 19}
routes:
  trade:
    mode: back_and_forth
    waypoints:
      - {at: [8.5, 23.9], wait: 4}
      - {at: [6.7, 3], wait: 4}
      - {at: [32.8, -36.5], wait: 4}
zones:
  highmarket: {at: [6.7, 3], radius: 5}
  eastwick: {at: [8.5, 23.9], radius: 5}
  northwold: {at: [32.8, -36.5], radius: 5}
  river_farm: {at: [19.1, -11.1], radius: 4}
  hill_farm: {at: [-8.6, -12.4], radius: 4}
  bay_farm: {at: [17.7, 30], radius: 4}
  south_farm: {at: [-3.3, 34.6], radius: 4}
  cape_farm: {at: [40.1, -19.9], radius: 4}
places:
  highmarket: {at: [5.6, 3.9], facing: 0, tags: [market], capacity: 2}
  eastwick: {at: [7.4, 24.8], facing: 0, tags: [market], capacity: 2}
  northwold: {at: [31.7, -35.6], facing: 0, tags: [market], capacity: 1}
  river_farm: {at: [19.1, -11.1], facing: 90, tags: [field], capacity: 2}
  hill_farm: {at: [-8.6, -12.4], facing: 90, tags: [field], capacity: 2}
  bay_farm: {at: [17.7, 30], facing: 90, tags: [field], capacity: 2}
  south_farm: {at: [-3.3, 34.6], facing: 90, tags: [field], capacity: 2}
  cape_farm: {at: [40.1, -19.9], facing: 90, tags: [field], capacity: 2}
buildings:
  - {name: highmarket_hall, at: [7.33, 6.99], facing: 99, length: 4.5, width: 3, height: 4.5, color: "#c9a27e"}
  - {name: highmarket_1, at: [10.27, 2.43], facing: 9, length: 2.5, width: 2, height: 2.5, color: "#e3d8c2"}
  - {name: highmarket_2, at: [8.82, 0.06], facing: 54, length: 2.5, width: 2, height: 3, color: "#e3d8c2"}
  - {name: highmarket_3, at: [6.14, -0.59], facing: 99, length: 3.5, width: 2, height: 3, color: "#e3d8c2"}
  - {name: highmarket_4, at: [3.13, 2.43], facing: 171, length: 3, width: 2, height: 2.5, color: "#cdb48f"}
  - {name: eastwick_hall, at: [8.5, 27.96], facing: 90, length: 4.5, width: 3, height: 4.5, color: "#c9a27e"}
  - {name: eastwick_1, at: [12.07, 23.33], facing: 9, length: 3, width: 2, height: 2.5, color: "#e3d8c2"}
  - {name: eastwick_2, at: [10.14, 20.65], facing: 63, length: 3.5, width: 2, height: 2.5, color: "#cdb48f"}
  - {name: eastwick_3, at: [7.38, 20.43], facing: 108, length: 2.5, width: 2, height: 3, color: "#d9c7a3"}
  - {name: eastwick_4, at: [4.89, 23.9], facing: 0, length: 2.5, width: 2, height: 3, color: "#e3d8c2"}
  - {name: northwold_hall, at: [32.8, -31.73], facing: 90, length: 4.5, width: 3, height: 4.5, color: "#c9a27e"}
  - {name: northwold_1, at: [35.72, -33.98], facing: 144, length: 3.5, width: 2, height: 2.5, color: "#e3d8c2"}
  - {name: northwold_2, at: [36.23, -37.83], facing: 18, length: 2.5, width: 2, height: 3.5, color: "#e3d8c2"}
  - {name: northwold_3, at: [34.44, -40.33], facing: 63, length: 3, width: 2, height: 3.5, color: "#e3d8c2"}
  - {name: northwold_4, at: [31.68, -40.58], facing: 108, length: 3, width: 2, height: 2.5, color: "#cdb48f"}
  - {name: northwold_5, at: [29.58, -38.45], facing: 153, length: 3, width: 2, height: 3, color: "#d9c7a3"}
  - {name: northwold_6, at: [29.88, -33.98], facing: 36, length: 2.5, width: 2, height: 3, color: "#d9c7a3"}
  - {name: river_farm_house, at: [18.5, -14.68], facing: 100, length: 3, width: 2, height: 2.5, color: "#d9c7a3"}
  - {name: river_farm_barn, at: [15.87, -12.34], facing: 160, length: 4, width: 2.5, height: 3, color: "#a8553f"}
  - {name: hill_farm_house, at: [-5.21, -13], facing: 10, length: 3, width: 2, height: 2.5, color: "#d9c7a3"}
  - {name: hill_farm_barn, at: [-7.42, -15.67], facing: 70, length: 4, width: 2.5, height: 3, color: "#a8553f"}
  - {name: bay_farm_house, at: [21.09, 29.37], facing: 10, length: 3, width: 2, height: 2.5, color: "#d9c7a3"}
  - {name: bay_farm_barn, at: [18.88, 26.61], facing: 70, length: 4, width: 2.5, height: 3, color: "#a8553f"}
  - {name: south_farm_house, at: [0.09, 34], facing: 10, length: 3, width: 2, height: 2.5, color: "#d9c7a3"}
  - {name: south_farm_barn, at: [-2.12, 31.36], facing: 70, length: 4, width: 2.5, height: 3, color: "#a8553f"}
  - {name: cape_farm_house, at: [43.49, -20.68], facing: 10, length: 3, width: 2, height: 2.5, color: "#d9c7a3"}
  - {name: cape_farm_barn, at: [41.28, -24.12], facing: 70, length: 4, width: 2.5, height: 3, color: "#a8553f"}
trees:
  - {name: tree1, at: [16.65, 5.42], height: 4}
  - {name: tree2, at: [17.5, 8.53], height: 4}
  - {name: tree3, at: [19.29, 6.11], height: 3.6}
  - {name: tree4, at: [16.09, 12.15], height: 3.6}
  - {name: tree5, at: [13.56, 7.03], height: 2.8}
  - {name: tree6, at: [20, 7.13], height: 4}
  - {name: tree7, at: [12.76, 9.39], height: 4}
  - {name: tree8, at: [14.91, 8.71], height: 3.6}
  - {name: tree9, at: [17.13, 9.83], height: 3.6}
  - {name: tree10, at: [-0.81, -17.93], height: 3.2}
  - {name: tree11, at: [0.09, -13.97], height: 2.8}
  - {name: tree12, at: [1.55, -19.97], height: 3.6}
  - {name: tree13, at: [2.75, -19.78], height: 4}
  - {name: tree14, at: [1.49, -15.92], height: 4}
  - {name: tree15, at: [3.95, -14.26], height: 4}
  - {name: tree16, at: [4.08, -18.38], height: 2.8}
  - {name: tree17, at: [3.25, -13.07], height: 3.6}
  - {name: tree18, at: [6.02, -14.54], height: 3.6}
  - {name: tree19, at: [-4.74, 12.92], height: 2.8}
  - {name: tree20, at: [-2.36, 17.52], height: 3.6}
  - {name: tree21, at: [-0.9, 14.22], height: 2.8}
  - {name: tree22, at: [-1.09, 17.69], height: 3.2}
  - {name: tree23, at: [-6.28, 12.8], height: 4}
  - {name: tree24, at: [-2.88, 10.91], height: 3.2}
  - {name: tree25, at: [-5.37, 11.58], height: 4}
  - {name: tree26, at: [-4.08, 18.45], height: 4}
  - {name: tree27, at: [-3.45, 15.49], height: 3.2}
  - {name: tree28, at: [23.26, -27.63], height: 2.8}
  - {name: tree29, at: [23.35, -30.13], height: 3.6}
  - {name: tree30, at: [20.82, -29.62], height: 3.2}
  - {name: tree31, at: [23.86, -29.01], height: 3.2}
  - {name: tree32, at: [20.97, -24.09], height: 4}
  - {name: tree33, at: [20.66, -26.29], height: 3.2}
  - {name: tree34, at: [22.26, -24.66], height: 3.2}
  - {name: tree35, at: [21.03, -28.4], height: 4}
  - {name: tree36, at: [19.92, -25.23], height: 4}
  - {name: tree37, at: [40.69, -28.92], height: 3.6}
  - {name: tree38, at: [36.3, -26.13], height: 4}
  - {name: tree39, at: [37.96, -26.43], height: 3.6}
  - {name: tree40, at: [40.45, -31.93], height: 3.6}
  - {name: tree41, at: [38.71, -30.34], height: 4}
  - {name: tree42, at: [37.53, -24.25], height: 3.2}
  - {name: tree43, at: [38.19, -31.84], height: 2.8}
  - {name: tree44, at: [39.53, -26.09], height: 2.8}
  - {name: tree45, at: [35.67, -24.7], height: 3.2}
  - {name: tree46, at: [0.14, 31.68], height: 2.8}
  - {name: tree47, at: [-0.6, 29.49], height: 4}
  - {name: tree48, at: [1.56, 29.65], height: 3.6}
  - {name: tree49, at: [1.35, 25.72], height: 3.6}
  - {name: tree50, at: [3.37, 28.06], height: 2.8}
  - {name: tree51, at: [0.4, 26.8], height: 3.2}
  - {name: tree52, at: [3.06, 30.67], height: 3.6}
  - {name: tree53, at: [5.26, 27.37], height: 2.8}
  - {name: tree54, at: [1.29, 31.91], height: 4}
walls:
  - name: town_wall1
    points:
      - [9.66, 8.6]
      - [10.75, 7.86]
      - [11.67, 6.91]
      - [12.36, 5.78]
  - name: town_wall2
    points:
      - [13, 3.22]
      - [12.91, 1.9]
      - [12.54, 0.62]
      - [11.93, -0.55]
      - [11.08, -1.56]
      - [10.04, -2.38]
      - [8.86, -2.96]
      - [7.58, -3.28]
      - [6.26, -3.33]
      - [4.96, -3.1]
      - [3.74, -2.6]
      - [2.65, -1.86]
  - name: town_wall3
    points:
      - [1.04, 0.22]
      - [0.58, 1.46]
      - [0.4, 2.78]
      - [0.49, 4.1]
      - [0.86, 5.38]
      - [1.47, 6.55]
      - [2.32, 7.56]
  - name: town_wall4
    points:
      - [4.54, 8.96]
      - [5.82, 9.28]
      - [7.14, 9.33]
      - [8.44, 9.1]
      - [9.66, 8.6]
roads:
  - name: east_road
    points:
      - [6.7, 3]
      - [3, 9]
      - [0.5, 14]
      - [1, 19]
      - [8.5, 23.9]
  - name: north_road
    points:
      - [6.7, 3]
      - [11, 4.5]
      - [18, 3.5]
      - [25, 0.5]
      - [25, -6]
      - [21, -14]
      - [17.5, -22]
      - [19, -30]
      - [25, -35]
      - [32.8, -36.5]
  - name: hill_lane
    points:
      - [6.7, 3]
      - [0, -3]
      - [-5, -9]
      - [-8.6, -12.4]
  - name: bay_lane
    points:
      - [8.5, 23.9]
      - [13, 26]
      - [17.7, 30]
terrain:
  faces: world.terrain/all-d47de783bd2b9d14.faces
  patches:
    - patch: 0
      file: world.terrain/0-c56ea67edf9ea9cd.vertices
    - patch: 1
      file: world.terrain/1-277cbd9449b4030f.vertices
    - patch: 2
      file: world.terrain/2-cc2d94c519803c5a.vertices
    - patch: 3
      file: world.terrain/3-0705386cc54d17ed.vertices
    - patch: 4
      file: world.terrain/4-a67218ecea178292.vertices
    - patch: 5
      file: world.terrain/5-b8a27d0302de6bcb.vertices
    - patch: 6
      file: world.terrain/6-c6e2abe488cb9657.vertices
    - patch: 7
      file: world.terrain/7-0130ed82874423df.vertices
    - patch: 8
      file: world.terrain/8-76bdcc7b2a8ca846.vertices
    - patch: 9
      file: world.terrain/9-54db8f53bda2face.vertices
    - patch: 10
      file: world.terrain/10-606ed605fd4d7c4d.vertices
    - patch: 11
      file: world.terrain/11-ccae91a9b4b55640.vertices
    - patch: 12
      file: world.terrain/12-d2e27c271d0d5588.vertices
    - patch: 13
      file: world.terrain/13-bb990534fb277884.vertices
    - patch: 14
      file: world.terrain/14-9b85ad65b9a4e46c.vertices
    - patch: 15
      file: world.terrain/15-328acc99f0c59977.vertices
    - patch: 16
      file: world.terrain/16-6c10d83d1da2e20e.vertices
    - patch: 17
      file: world.terrain/17-fd8f72670957496a.vertices
    - patch: 18
      file: world.terrain/18-0360621b71b0e81f.vertices
    - patch: 19
      file: world.terrain/19-b84d2a82c77a9ce6.vertices
    - patch: 20
      file: world.terrain/20-22bee5435353ffec.vertices

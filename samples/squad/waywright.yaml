format: 1
name: Squad
tick_rate: 30

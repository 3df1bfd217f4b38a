match_simulator = files('brawl.c', 'simulator.c')
suites += {
  'match-seeds': {'sources': match_simulator + files('seeds.c')},
}

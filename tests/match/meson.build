match_simulator = files('brawl.c', 'simulator.c')
suites += {
  'match': {
    'sources': match_simulator + files('desync.c', 'joining.c', 'manual.c', 'packets.c', 'rollback.c'),
  },
  'match-failures': {'sources': match_simulator + files('failures.c')},
  'match-seeds': {'sources': match_simulator + files('seeds.c')},
}

suites += {'math': {'sources': files('math.c'), 'dependencies': [cc.find_library('m', required: false)]}}

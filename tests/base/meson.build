
suites += {'layout': {'sources': files('layout_test.c')}}

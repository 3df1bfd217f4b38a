#ifndef BENCH_COMMAND_H
#define BENCH_COMMAND_H

int bench_main(int argc, char **argv);

#endif

/* Lets clang-cl read MinGW's headers, in place of Microsoft's, which CI cannot have. They take it
 * for gcc, while the library's code still sees _MSC_VER and no __GNUC__. */
#define __GNUC__ 4
#define __GNUC_MINOR__ 9
#define __USE_MINGW_ANSI_STDIO 1
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#undef __GNUC__

/* Clang's intrin.h has its own. */
#define _INC_SETJMP
typedef int jmp_buf[64];
#undef __MINGW_INTRIN_INLINE

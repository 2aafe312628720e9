#include <karel.h>
#include <stdio.h>
double half(x) float x; { return x / 2; }
void karel_main(void){ printf("%g\n", half(3.0f)); }

/* The part of the C library that a program has where there is no C compiler: a row for each function. The rows make the
 * headers that libtcc reads and the addresses that it links with, and keep procedures off these names. */
#ifndef C_LIBRARY_H
#define C_LIBRARY_H

/* clang-format off */
#define STDIO_TABLE(ROW) \
    ROW(int, printf, (const char *, ...)) \
    ROW(int, fprintf, (FILE *, const char *, ...)) \
    ROW(int, sprintf, (char *, const char *, ...)) \
    ROW(int, snprintf, (char *, size_t, const char *, ...)) \
    ROW(int, vprintf, (const char *, __builtin_va_list)) \
    ROW(int, vfprintf, (FILE *, const char *, __builtin_va_list)) \
    ROW(int, vsnprintf, (char *, size_t, const char *, __builtin_va_list)) \
    ROW(int, scanf, (const char *, ...)) \
    ROW(int, fscanf, (FILE *, const char *, ...)) \
    ROW(int, sscanf, (const char *, const char *, ...)) \
    ROW(int, puts, (const char *)) \
    ROW(int, fputs, (const char *, FILE *)) \
    ROW(int, putchar, (int)) \
    ROW(int, putc, (int, FILE *)) \
    ROW(int, fputc, (int, FILE *)) \
    ROW(int, getchar, (void)) \
    ROW(int, getc, (FILE *)) \
    ROW(int, fgetc, (FILE *)) \
    ROW(int, ungetc, (int, FILE *)) \
    ROW(char *, fgets, (char *, int, FILE *)) \
    ROW(FILE *, fopen, (const char *, const char *)) \
    ROW(int, fclose, (FILE *)) \
    ROW(int, fflush, (FILE *)) \
    ROW(int, feof, (FILE *)) \
    ROW(size_t, fread, (void *, size_t, size_t, FILE *)) \
    ROW(size_t, fwrite, (const void *, size_t, size_t, FILE *)) \
    ROW(void, perror, (const char *))

#define STDLIB_TABLE(ROW) \
    ROW(void *, malloc, (size_t)) \
    ROW(void *, calloc, (size_t, size_t)) \
    ROW(void *, realloc, (void *, size_t)) \
    ROW(void, free, (void *)) \
    ROW(int, abs, (int)) \
    ROW(long, labs, (long)) \
    ROW(long long, llabs, (long long)) \
    ROW(int, atoi, (const char *)) \
    ROW(long, atol, (const char *)) \
    ROW(double, atof, (const char *)) \
    ROW(long, strtol, (const char *, char **, int)) \
    ROW(double, strtod, (const char *, char **)) \
    ROW(int, rand, (void)) \
    ROW(void, srand, (unsigned)) \
    ROW(void, qsort, (void *, size_t, size_t, int (*)(const void *, const void *))) \
    ROW(void *, bsearch, (const void *, const void *, size_t, size_t, int (*)(const void *, const void *))) \
    ROW(void, exit, (int)) \
    ROW(void, abort, (void))

#define STRING_TABLE(ROW) \
    ROW(size_t, strlen, (const char *)) \
    ROW(int, strcmp, (const char *, const char *)) \
    ROW(int, strncmp, (const char *, const char *, size_t)) \
    ROW(char *, strcpy, (char *, const char *)) \
    ROW(char *, strncpy, (char *, const char *, size_t)) \
    ROW(char *, strcat, (char *, const char *)) \
    ROW(char *, strncat, (char *, const char *, size_t)) \
    ROW(char *, strchr, (const char *, int)) \
    ROW(char *, strrchr, (const char *, int)) \
    ROW(char *, strstr, (const char *, const char *)) \
    ROW(size_t, strspn, (const char *, const char *)) \
    ROW(size_t, strcspn, (const char *, const char *)) \
    ROW(char *, strtok, (char *, const char *)) \
    ROW(char *, strdup, (const char *)) \
    ROW(void *, memcpy, (void *, const void *, size_t)) \
    ROW(void *, memmove, (void *, const void *, size_t)) \
    ROW(void *, memset, (void *, int, size_t)) \
    ROW(int, memcmp, (const void *, const void *, size_t))

#define MATH_TABLE(ROW) \
    ROW(double, sqrt, (double)) ROW(double, cbrt, (double)) ROW(double, fabs, (double)) \
    ROW(double, floor, (double)) ROW(double, ceil, (double)) ROW(double, round, (double)) ROW(double, trunc, (double)) \
    ROW(double, sin, (double)) ROW(double, cos, (double)) ROW(double, tan, (double)) \
    ROW(double, asin, (double)) ROW(double, acos, (double)) ROW(double, atan, (double)) \
    ROW(double, exp, (double)) ROW(double, log, (double)) ROW(double, log2, (double)) ROW(double, log10, (double)) \
    ROW(double, pow, (double, double)) ROW(double, fmod, (double, double)) ROW(double, atan2, (double, double)) \
    ROW(double, fmin, (double, double)) ROW(double, fmax, (double, double)) ROW(double, hypot, (double, double)) \
    ROW(float, sqrtf, (float)) ROW(float, fabsf, (float)) ROW(long, lround, (double))

#define CTYPE_TABLE(ROW) \
    ROW(int, isalpha, (int)) ROW(int, isdigit, (int)) ROW(int, isalnum, (int)) ROW(int, isspace, (int)) \
    ROW(int, isupper, (int)) ROW(int, islower, (int)) ROW(int, ispunct, (int)) ROW(int, isprint, (int)) \
    ROW(int, toupper, (int)) ROW(int, tolower, (int))

#define TIME_TABLE(ROW) \
    ROW(time_t, time, (time_t *)) ROW(clock_t, clock, (void)) ROW(double, difftime, (time_t, time_t))

#define EACH_C_FUNCTION(ROW) \
    STDIO_TABLE(ROW) STDLIB_TABLE(ROW) STRING_TABLE(ROW) MATH_TABLE(ROW) CTYPE_TABLE(ROW) TIME_TABLE(ROW)
/* clang-format on */

#endif

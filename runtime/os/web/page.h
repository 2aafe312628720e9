/* How C and the page's script call each other. Only numbers cross: a pointer is one, and a bool is 0 or 1.
 * contrib/web/page/karelc.ts is the other side. */
#ifndef PAGE_H
#define PAGE_H

/* Declares a function that the script provides:  void FROM_PAGE(page_set_title)(const char *title); */
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name

/* Stands before a function that the script calls. */
#define FOR_PAGE __attribute__((used))

#endif

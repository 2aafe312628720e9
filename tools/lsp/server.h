/* A server of the Language Server Protocol, for both languages. It reads and writes no file. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include <stdbool.h>
#include <stdio.h>

/* Answers until the client exits or the input ends. Returns whether the client shut it down first, as it should. */
bool lsp_serve(FILE *in, FILE *out);

#endif

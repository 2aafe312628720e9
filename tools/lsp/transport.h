/* The protocol's messages: a header that gives the length, an empty line, and JSON. */
#ifndef LSP_TRANSPORT_H
#define LSP_TRANSPORT_H

#include "runtime/base/arena.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Stands for a byte that is no text. It takes the same room, however the client counts. */
enum { LSP_UNKNOWN_BYTE = 0x7F };

typedef struct {
    json_t *json;      /* the caller's to free */
    const char *fault; /* why there is none; without either, the input has ended */
} Received;

/* After a fault, it goes on at the next "Content-Length:", wherever that stands. */
Received lsp_receive(Arena *arena, FILE *in);

/* Frees the message. False if nobody reads any more. */
bool lsp_send(FILE *out, json_t *message);

#endif

/* The editing core's answers, in the protocol's JSON. */
#ifndef LSP_ANSWERS_H
#define LSP_ANSWERS_H

#include "tools/lsp/open_file.h"

typedef struct {
    const OpenFile *file;
    Range range; /* empty for a position */
    json_t *params;
} Query;

typedef enum { ABOUT_FILE, ABOUT_POSITION, ABOUT_RANGE } QuerySubject;

typedef struct {
    const char *method;
    QuerySubject subject;
    json_t *(*answer)(Query query);
} QueryKind;

/* It ends with a zeroed entry. */
extern const QueryKind lsp_queries[];

/* The server's capabilities, as far as the queries go. */
json_t *lsp_capabilities(void);

json_t *lsp_diagnostics(const OpenFile *file);

#endif

/* The tree is written out from its entry. Procedures are numbered as they are first called, and follow in that order.
 */
#include "tools/school/grade/shape.h"

#include "runtime/base/stream.h"
#include "runtime/run/program.h"
#include "runtime/text/unicode.h"

#include <string.h>

typedef struct {
    Stream out;
    int *numbers; /* by a procedure's index; 0 until it is met */
    const Procedure **met;
    int count;
} Shaper;

static int number_of(Shaper *self, const Procedure *procedure)
{
    if (!self->numbers[procedure->index]) {
        self->met[self->count++] = procedure;
        self->numbers[procedure->index] = self->count;
    }
    return self->numbers[procedure->index];
}

static void write_tests(Shaper *self, const Test *test)
{
    for (; test; test = test->next)
        stream_printf(&self->out, "%c%d", test->negated ? '!' : '?', test->sense);
}

static void write_list(Shaper *self, const Node *node)
{
    stream_byte(&self->out, '(');
    for (; node; node = node->next)
        if (node->kind == NODE_ACTION) {
            stream_printf(&self->out, "a%d", node->action);
        } else if (node->kind == NODE_CALL) {
            stream_printf(&self->out, "c%d", number_of(self, node->callee));
        } else if (node_is_block(node)) {
            stream_printf(&self->out, "b%d,%d", node->kind, node->block->count);
            write_tests(self, node->block->test);
            write_list(self, node->block->body);
            write_list(self, node->block->otherwise);
            write_tests(self, node->block->until);
        }
    stream_byte(&self->out, ')');
}

const char *shape_of_tree(Arena *arena, const Tree *tree)
{
    if (!nodes_do_something(tree->entry->body))
        return NULL;
    int count = tree->procedures.count + 1;
    Shaper self = {.numbers = ARENA_NEW(arena, int, count), .met = ARENA_NEW(arena, const Procedure *, count)};
    number_of(&self, tree->entry);
    for (int i = 0, uncalled = 0; i < self.count; i++) {
        write_list(&self, self.met[i]->body);
        while (i + 1 == self.count && uncalled < tree->procedures.count)
            number_of(&self, tree->procedures.items[uncalled++]);
    }
    return stream_close(&self.out, arena);
}

const char *shape_of_text(Arena *arena, const char *text, const char *tints)
{
    char *words = arena_printf(arena, "text %s", text);
    char *to = words + strlen("text ");
    for (; *text; text++, tints++, to++)
        if (*tints == TINT_COMMENT || *text == '\n')
            *to = ' ';
    return unicode_loose_key(arena, words, to);
}

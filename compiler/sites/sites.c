#include "compiler/sites/sites.h"

#include <assert.h>
#include <limits.h>

_Static_assert(MOST_NESTING <= UCHAR_MAX, "a site holds its nesting in a byte");

static void number_list(Node *list, int *count)
{
    for (Node *comments = NULL; list; list = list->next) {
        list->site = *count;
        if (list->kind != NODE_COMMENT)
            comments = NULL;
        else if (comments)
            comments->last_comment = list;
        else
            comments = list;
        if (!node_is_block(list)) {
            *count += (list->kind != NODE_COMMENT) + (list->kind == NODE_CALL);
            continue;
        }
        Block *block = list->block;
        *count += (list->kind != NODE_IF) + (list->kind == NODE_REPEAT);
        for (Test *test = block->test; test; test = test->next)
            test->site = (*count)++;
        number_list(block->body, count);
        number_list(block->otherwise, count);
        if (block->until)
            block->until->site = (*count)++;
        if (node_is_counted(list))
            block->end_site = (*count)++;
    }
}

typedef struct {
    Sites all;
    const char *text;
    bool skips; /* a condition that says no skips an instruction */
    int loops, hurries;
} Linker;

/* Only a site that a run can be shown at gets a place. */
static void describe(Linker *self, int site, ShortPlace place, Flow flow)
{
    Site *shown = &self->all.sites[site];
    *shown = (Site){.loops = (unsigned char)self->loops, .hurries = (unsigned char)self->hurries};
    if (flow.kind == AT_ACTION || flow.kind == AT_TEST || flow.kind == AT_PASS || flow.kind == AT_CALL ||
        flow.kind == AT_LOOP) {
        shown->offset = (int)(place.start - self->text);
        shown->length = place.length;
        shown->line = place.line;
    }
    flow.line = place.line;

    self->all.flows[site] = flow;
}

static int start_of(const Node *list, int after)
{
    const Node *first = nodes_first_statement(list);
    return first ? first->site : after;
}

static void link_test(Linker *self, const Test *test, int holds, int fails)
{
    int next = test->negated ? fails : holds;
    int other = test->negated ? holds : fails;
    describe(self, test->site, test->place, (Flow){AT_TEST, .next = next, .other = other, .sense = test->sense});
    self->all.sites[test->site].flags = test->negated ? SITE_NEGATED : 0;
}

static void link_list(Linker *self, const Node *list, int after);

static void link_if(Linker *self, const Block *block, int after)
{
    int body = start_of(block->body, after);
    for (const Test *test = block->test; test; test = test->next) {
        const Test *next = test->next;
        if (next)
            link_test(self, test, next->site, next->next ? next->next->site : body);
        else
            link_test(self, test, body, start_of(block->otherwise, after));
        if (self->skips && (next || block->body))
            self->all.sites[test->site].flags |= SITE_SKIPS;
    }
    link_list(self, block->body, after);
    link_list(self, block->otherwise, after);
}

static void link_loop(Linker *self, const Node *loop, int after)
{
    const Block *block = loop->block;
    bool counted = node_is_counted(loop);
    int pass = loop->site + 1;
    int again = counted ? block->end_site : loop->site;
    int body_end = block->until ? block->until->site : again;
    if (counted) {
        describe(self, loop->site, loop->place,
                 (Flow){AT_COUNT, .next = block->count ? pass : after, .count = block->count});
        describe(self, again, block->end, (Flow){AT_AGAIN, .next = pass, .other = after});
    } else {
        describe(self, loop->site, loop->place, (Flow){AT_LOOP, .next = pass});
    }
    if (block->test)
        link_test(self, block->test, start_of(block->body, body_end), after);
    else
        describe(self, pass, loop->place, (Flow){AT_PASS, .next = start_of(block->body, body_end)});
    if (block->until)
        link_test(self, block->until, after, again);
    self->all.tables.may_loop |= !counted;
    self->loops += counted;
    self->all.tables.nesting = MAX(self->all.tables.nesting, self->loops);
    link_list(self, block->body, body_end);
    self->loops -= counted;
}

static void link_node(Linker *self, const Node *node, int after)
{
    switch (node->kind) {
    case NODE_COMMENT: break;
    case NODE_ACTION:
        describe(self, node->site, node->place, (Flow){AT_ACTION, .next = after, .action = node->action});
        break;
    case NODE_CALL:
        describe(self, node->site, node->place, (Flow){AT_CALL, .next = node->callee->first_site});
        describe(self, node->site + 1, node->place, (Flow){AT_BACK, .next = after});
        break;
    case NODE_IF: link_if(self, node->block, after); break;
    case NODE_REPEAT:
    case NODE_WHILE: link_loop(self, node, after); break;
    case NODE_HURRY:
        describe(self, node->site, node->place, (Flow){AT_HURRY, .next = start_of(node->block->body, after)});
        self->all.tables.hurries = true;
        self->hurries++;
        link_list(self, node->block->body, after);
        self->hurries--;
        break;
    }
}

static void link_list(Linker *self, const Node *list, int after)
{
    assert(self->loops <= MOST_NESTING && self->hurries <= MOST_NESTING);
    for (list = nodes_first_statement(list); list; list = nodes_first_statement(list->next))
        link_node(self, list, start_of(list->next, after));
}

Sites sites_number(Arena *arena, Tree *tree)
{
    int count = 0;
    for (int i = 0; i <= tree->procedures.count; i++) {
        Procedure *procedure = tree_procedure(tree, i);
        procedure->first_site = count;
        number_list(procedure->body, &count);
        procedure->return_site = count++;
    }
    Linker self = {{ARENA_NEW(arena, Site, count), ARENA_NEW(arena, Flow, count), {.site_count = count}},
                   tree->source->text,
                   .skips = tree->language == KAREL_LANGUAGE_ROBOTIN};
    for (int i = 0; i <= tree->procedures.count; i++) {
        const Procedure *procedure = tree_procedure(tree, i);
        link_list(&self, procedure->body, procedure->return_site);
        describe(&self, procedure->return_site, place_shortened(procedure->end), (Flow){AT_RETURN, .next = NO_SITE});
    }
    self.all.tables.sites = self.all.sites;
    self.all.tables.first_site = tree->entry->first_site;
    return self.all;
}

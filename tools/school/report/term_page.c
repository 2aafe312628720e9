/* The overview of a term: the table of pupils by levels, and who is stuck where. */
#include "tools/school/report/parts.h"

typedef struct {
    HtmlPage page;
    const Term *term;
    const LevelPages *links;
    MarkTable table;
} TermPage;

static void link_cells(TermPage *self)
{
    ARRAY_EACH (TableLine, line, self->table.rows)
        for (int level = 0; level < self->term->levels.count; level++) {
            TableCell *cell = &line->items[1 + level];
            if (cell->entry)
                cell->link = self->links[level].pupils[cell->entry - self->term->levels.items[level].entries.items];
        }
}

static void write_level(TermPage *self, int level)
{
    HtmlPage *page = &self->page;
    const Grades *grades = &self->term->levels.items[level];
    const char *title = term_level_title(page->arena, self->term, grades);
    if (!self->links[level].overview) {
        html(page, "<tr class=\"soft\"><td>%s</td><td></td><td></td><td></td></tr>\n", title);
        return;
    }
    int attention = grades_attention_count(page->arena, grades);
    html(
        page,
        "<tr><td class=\"name\"><a href=\"%s\">%s</a></td><td class=\"number\">%s</td><td class=\"number\">%s</td><td>",
        self->links[level].overview, title, arena_printf(page->arena, _("%d of %d"), grades->right, grades->graded),
        attention ? count_cell(page->arena, attention).text : "");
    const char *between = "";
    ARRAY_EACH (const TableLine, line, self->table.rows) {
        const TableCell *cell = &line->items[1 + level];
        if (cell->tone != TONE_WRONG)
            continue;
        html(page, "%s<a href=\"%s\">%s</a>", between, cell->link, line->items->mark.text);
        between = " · ";
    }
    html(page, "</td></tr>\n");
}

Bytes term_page(Arena *arena, const Term *term, const LevelPages *links, const char *workbook)
{
    TermPage self = {{.arena = arena}, term, links, term_table(arena, term, false)};
    HtmlPage *page = &self.page;
    link_cells(&self);
    page_open(page, term->name, _("How the class did"));
    html_totals(page, term, workbook);
    if (term->diagnostics.list.count > 0) {
        html(page, "<h2>%s</h2>\n<div class=\"card notice\">\n", _("Needs your attention"));
        ARRAY_EACH (Diagnostic *, each, term->diagnostics.list)
            html_warning(page, *each);
        html(page, "</div>\n");
    }
    html_table(page, &self.table, "term");
    html(page,
         "<h2>%s</h2>\n<div class=\"card\"><table><thead><tr><th></th><th class=\"number\">%s</th>"
         "<th class=\"number\">%s</th><th>%s</th></tr></thead><tbody>\n",
         _("Who is stuck, and where"), _("programs fully right"), _("need your attention"), _("pupils stuck"));
    for (int level = 0; level < term->levels.count; level++)
        write_level(&self, level);
    html(page, "</tbody></table></div>\n");
    return page_close(page);
}

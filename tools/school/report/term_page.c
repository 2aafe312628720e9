/* The overview of a term: the table of pupils by levels, and who is stuck where. */
#include "tools/school/grade/term.h"
#include "tools/school/report/parts.h"

typedef struct {
    HtmlPage page;
    const Term *term;
    const LevelPages *links;
    TermTable table;
} TermPage;

static const char *link_of(const TermPage *self, int level, const Entry *entry)
{
    return self->links[level].pupils[entry - self->term->levels.items[level].entries.items];
}

static void write_line(TermPage *self, TermLine line)
{
    static const char *const classes[] = {"number", "number right", "number wrong", "number notice"};
    HtmlPage *page = &self->page;
    html(page, "<tr><th>%s</th>", line.items->mark.text);
    for (int i = 1; i < line.count; i++) {
        const TermCell *cell = &line.items[i];
        html(page, "<td class=\"%s\">", i < self->table.names.count - TERM_NOTES ? classes[cell->tone] : "words");
        if (cell->entry)
            html(page, "<a href=\"%s\">%s</a></td>", link_of(self, i - 1, cell->entry), cell->mark.text);
        else
            html(page, "%s</td>", cell->mark.text);
    }
    html(page, "</tr>\n");
}

static void write_table(TermPage *self)
{
    HtmlPage *page = &self->page;
    html(page, "<h2>%s</h2>\n<p class=\"soft\">%s</p>\n<div class=\"card term\"><table><thead><tr>", _("Marks"),
         texts_joined(page->arena, self->table.remarks, " "));
    for (int i = 0; i < self->table.headings.count; i++) {
        bool is_level = i > 0 && i <= self->term->levels.count;
        html(page, "<th title=\"%s\">%s</th>", is_level ? exercise_title(self->term->levels.items[i - 1].exercise) : "",
             self->table.headings.items[i].mark.text);
    }
    html(page, "</tr></thead><tbody>\n");
    ARRAY_EACH (const TermLine, line, self->table.pupils)
        write_line(self, *line);
    html(page, "</tbody><tfoot>\n");
    ARRAY_EACH (const TermLine, line, self->table.sums)
        write_line(self, *line);
    html(page, "</tfoot></table></div>\n");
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
    ARRAY_EACH (const TermLine, line, self->table.pupils) {
        const TermCell *cell = &line->items[1 + level];
        if (cell->tone != TONE_WRONG)
            continue;
        html(page, "%s<a href=\"%s\">%s</a>", between, link_of(self, level, cell->entry), line->items->mark.text);
        between = " · ";
    }
    html(page, "</td></tr>\n");
}

Bytes term_page(Arena *arena, const Term *term, const LevelPages *links, const char *workbook)
{
    TermPage self = {{.arena = arena}, term, links, term_table(arena, term, false)};
    HtmlPage *page = &self.page;
    TermTotals totals = term_totals(term);
    page_open(page, term->name, _("How the class did"));
    html(page, "<div class=\"tiles\">\n");
    html_tile(page, count_cell(arena, self.table.pupils.count).text, _("pupils in all"));
    html_tile(page, arena_printf(arena, _("%d of %d"), totals.right, totals.graded), _("programs fully right"));
    if (totals.graded < totals.rows)
        html_tile(page, count_cell(arena, totals.rows - totals.graded).text, _("not graded"));
    html(page, "</div>\n");
    if (workbook)
        html(page, "<p>%s <a href=\"%s\">%s</a></p>\n", _("The marks for a spreadsheet:"), workbook, workbook);
    if (term->diagnostics.list.count > 0) {
        html(page, "<h2>%s</h2>\n<div class=\"card notice\">\n", _("Needs your attention"));
        ARRAY_EACH (Diagnostic *, each, term->diagnostics.list)
            html_warning(page, *each);
        html(page, "</div>\n");
    }
    write_table(&self);
    html(page,
         "<h2>%s</h2>\n<div class=\"card\"><table><thead><tr><th></th><th class=\"number\">%s</th>"
         "<th class=\"number\">%s</th><th>%s</th></tr></thead><tbody>\n",
         _("Who is stuck, and where"), _("programs fully right"), _("need your attention"), _("pupils stuck"));
    for (int level = 0; level < term->levels.count; level++)
        write_level(&self, level);
    html(page, "</tbody></table></div>\n");
    return page_close(page);
}

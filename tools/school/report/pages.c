/* The teacher's overview, with what to go over in the next lesson and then everybody's marks; and a page for each row.
 */
#include "tools/school/repair/for_pupil.h"
#include "tools/school/report/parts.h"

#include <stdlib.h>

enum { MISTAKES_UNFOLDED = 3, MISTAKES_WITH_EXAMPLES = 12 };

typedef struct {
    HtmlPage page;
    const Grades *grades;
    const char *const *pages;
} Overview;

static void write_link(Overview *self, const Entry *entry)
{
    const char *address = self->pages[entry - self->grades->entries.items];
    html(&self->page, "<a href=\"%s\">%s</a>", address ? address : "", entry->submission->label);
}

static void write_links(Overview *self, const Entry *const *entries, int count)
{
    for (int i = 0; i < count; i++) {
        html(&self->page, "%s", i ? " · " : "");
        write_link(self, entries[i]);
    }
}

void html_totals(HtmlPage *page, const Term *term, const char *workbook)
{
    Arena *arena = page->arena;
    const Grades *grades = term->levels.items;
    TermTotals totals = term_totals(term);
    double points = 0;
    ARRAY_EACH (const Entry, entry, grades->entries)
        points += entry->check.points;
    html(page, "<div class=\"tiles\">\n");
    html_tile(page, count_cell(arena, grades->class.pupils).text, _("pupils in all"));
    html_tile(page, arena_printf(arena, _("%d of %d"), totals.right, totals.graded), _("programs fully right"));
    if (!term->name && totals.graded)
        html_tile(page, points_in_words(arena, points / totals.graded),
                  arena_printf(arena, _("%s (of %d)"), _("average points"), grades->exercise->settings.points));
    if (totals.graded < totals.rows)
        html_tile(page, count_cell(arena, totals.rows - totals.graded).text, _("not graded"));
    html(page, "</div>\n");
    if (!term->name && grades->ranking)
        html(page, "<p>%s</p>\n", contest_in_words(arena, grades));
    if (workbook)
        html(page, "<p>%s <a href=\"%s\">%s</a></p>\n", _("The marks for a spreadsheet:"), workbook, workbook);
}

static void write_line(HtmlPage *page, const MarkTable *table, TableLine line)
{
    static const char *const tones[] = {"", " right", " wrong", " notice"};
    html(page, "<tr>");
    for (int i = 0; i < line.count; i++) {
        const TableCell *cell = &line.items[i];
        const char *kind = i < table->first_note ? "number" : "notes";
        html(page, "<td class=\"%s%s\">", i == 0 ? "name" : kind, tones[cell->tone]);
        if (cell->link)
            html(page, "<a href=\"%s\">%s</a></td>", cell->link, cell->mark.text);
        else
            html(page, "%s</td>", cell->mark.text);
    }
    html(page, "</tr>\n");
}

void html_table(HtmlPage *page, const MarkTable *table, const char *class)
{
    html(page, "<h2>%s</h2>\n", _("Marks"));
    if (table->remarks.count > 0)
        html(page, "<p class=\"soft\">%s</p>\n", texts_joined(page->arena, table->remarks, " "));
    html(page, "<div class=\"card %s\"><table><thead><tr>", class);
    for (int i = 0; i < table->headings.count; i++) {
        const TableCell *cell = &table->headings.items[i];
        html(page, "<th class=\"%s\" title=\"%s\">%s</th>", i > 0 && i < table->first_note ? "number" : "",
             cell->title ? cell->title : "", cell->mark.text);
    }
    html(page, "</tr></thead><tbody>\n");
    ARRAY_EACH (const TableLine, line, table->rows)
        write_line(page, table, *line);
    html(page, "</tbody><tfoot>\n");
    ARRAY_EACH (const TableLine, line, table->sums)
        write_line(page, table, *line);
    html(page, "</tfoot></table></div>\n");
}

/* The last one may list thousands of files. */
void html_warning(HtmlPage *page, const Diagnostic *warning)
{
    html(page, "<p>%s: %s</p>\n", warning->span.source ? warning->span.source->name : "", warning->message);
    if (warning->remarks.count == 0)
        return;
    html(page, "<details><summary>%s</summary>\n", _("And more"));
    ARRAY_EACH (const Remark, remark, warning->remarks)
        html(page, "<p>%s</p>\n", remark->text);
    html(page, "</details>\n");
}

static void write_attention(Overview *self)
{
    HtmlPage *page = &self->page;
    size_t before = page->out.size;
    html(page, "<h2>%s</h2>\n<div class=\"card notice\">\n", _("Needs your attention"));
    size_t empty = page->out.size;
    Texts of_all = grades_attention(page->arena, self->grades);
    ARRAY_EACH (const char *, text, of_all)
        html(page, "<p><b>%s</b></p>\n", *text);
    ARRAY_EACH (const Entry, entry, self->grades->entries) {
        Texts notes = entry_attention(page->arena, entry);
        if (notes.count == 0)
            continue;
        html(page, "<p>");
        write_link(self, entry);
        html(page, ": %s</p>\n", texts_joined(page->arena, notes, " · "));
    }
    ARRAY_EACH (Diagnostic *, each, self->grades->diagnostics.list)
        html_warning(page, *each);
    if (page->out.size == empty)
        page->out.size = before;
    else
        html(page, "</div>\n");
}

typedef struct {
    int check, beaten;
} Hardness;

static int compare_hardness(const void *first, const void *second)
{
    const Hardness *one = first;
    const Hardness *other = second;
    return one->beaten != other->beaten ? other->beaten - one->beaten : one->check - other->check;
}

static void write_worlds(HtmlPage *page, const Grades *grades)
{
    int ran = 0;
    ARRAY_EACH (const Entry, entry, grades->entries)
        ran += entry->check.findings->outcome != OUTCOME_ERROR;
    if (ran == 0)
        return;
    Hardness *list = ARENA_NEW(page->arena, Hardness, grades->checks);
    for (int i = 0; i < grades->checks; i++)
        list[i] = (Hardness){i, grades_beaten_by(grades, i)};
    qsort(list, (size_t)grades->checks, sizeof *list, compare_hardness);
    html(page, "<h2>%s</h2>\n<div class=\"card\"><p class=\"soft\">%s</p><table class=\"worlds\"><tbody>\n",
         _("The hardest worlds"), _("How many of the programs that ran failed in each"));
    for (const Hardness *each = list; each < list + grades->checks; each++) {
        const char *name = grades_check_name(grades, each->check);
        html(page, "<tr><th>%s</th><td class=\"soft\">", name);
        if (each->check < grades->exercise->tasks.count)
            html_picture(page, (WorldView){.world = grades->exercise->tasks.items[each->check].world}, name);
        else
            html(page, "%s", file_has_ending(name, HIDDEN_ENDING) ? _("Hidden from pupils") : _("many worlds"));
        html(page, "</td><td class=\"bar\"><div><div style=\"width: %d%%\"></div></div></td>",
             100 * each->beaten / ran);
        html(page, "<td class=\"number\">%s</td></tr>\n", arena_printf(page->arena, _("%d of %d"), each->beaten, ran));
    }
    html(page, "</tbody></table></div>\n");
}

static void write_example(HtmlPage *page, const Mistake *mistake, bool unfolded)
{
    const Finding *finding = mistake->finding;
    html(page, "<details%s><summary>%s</summary>\n<div class=\"columns\">\n", unfolded ? " open" : "",
         arena_printf(page->arena, _("An example: %s"), mistake->example->submission->label));
    html_code(page, mistake->example, finding, finding != NULL);
    if (finding) {
        html(page, "<div><p>%s</p>\n", text_capitalised(page->arena, finding_in_words(page->arena, finding)));
        html_failure(page, finding);
        html(page, "</div>\n");
    }
    html(page, "</div></details>\n");
}

static void write_mistakes(Overview *self)
{
    HtmlPage *page = &self->page;
    Mistakes mistakes = mistakes_of(page->arena, self->grades);
    if (mistakes.count)
        html(page, "<h2>%s</h2>\n", _("The commonest mistakes"));
    for (int i = 0; i < mistakes.count; i++) {
        const Mistake *mistake = &mistakes.items[i];
        html(page, "<div class=\"card\">\n<h3><span class=\"count\">%d×</span> %s</h3>\n<p>", mistake->entries.count,
             mistake->title);
        write_links(self, mistake->entries.items, mistake->entries.count);
        html(page, "</p>\n");
        if (i < MISTAKES_WITH_EXAMPLES && mistake->example->check.memory != 0)
            write_example(page, mistake, i < MISTAKES_UNFOLDED);
        html(page, "</div>\n");
    }
}

static void write_marks(Overview *self)
{
    Arena *arena = self->page.arena;
    MarkTable table = exercise_table(arena, self->grades, IN_REPORT);
    table_line_add(arena, &table.headings, _("notes"), TONE_PLAIN);
    ARRAY_EACH (TableLine, line, table.rows) {
        const Entry *entry = line->items->entry;
        const char *notes = texts_joined(arena, entry_notes(arena, entry), "\n");
        line->items->link = self->pages[line - table.rows.items];
        if (entry->check.right)
            table_line_add(arena, line, arena_printf(arena, "✓ %s", notes), TONE_RIGHT);
        else
            table_line_add(arena, line, notes, TONE_PLAIN);
    }
    html_table(&self->page, &table, "marks");
}

static void write_same(Overview *self)
{
    HtmlPage *page = &self->page;
    bool any = false;
    ARRAY_EACH (const Entry, first, self->grades->entries) {
        if (first->same_by_others == 0 || first != first->same.items[0])
            continue;
        if (!any)
            html(page, "<h2>%s</h2>\n<p class=\"soft\">%s</p>\n", _("Programs that agree"), same_as_caution());
        any = true;
        html(page, "<p class=\"card\">");
        write_links(self, first->same.items, first->same.count);
        html(page, "</p>\n");
    }
}

Bytes overview_page(Arena *arena, Gallery *gallery, const Grades *grades, const char *const *pages,
                    const char *workbook)
{
    Overview self = {{arena, gallery, {0}}, grades, pages};
    page_open(&self.page, exercise_title(grades->exercise), _("How the class did"));
    Grades alone = *grades;
    html_totals(&self.page, &(Term){.levels = {&alone, .count = 1}}, workbook);
    write_attention(&self);
    if (grades->ranking) /* The ranks are what a contest is for. */
        write_marks(&self);
    write_worlds(&self.page, grades);
    write_mistakes(&self);
    if (!grades->ranking)
        write_marks(&self);
    write_same(&self);
    return page_close(&self.page);
}

static void write_scores(HtmlPage *page, const Grades *grades, const Entry *entry)
{
    html(page, "<div class=\"tiles\">\n");
    MarkColumns columns = mark_columns(page->arena, grades, IN_REPORT);
    ARRAY_EACH (const MarkColumn, column, columns) {
        const char *value = column->cell(page->arena, grades, entry).text;
        if (*value)
            html_tile(page, value, mark_heading(page->arena, grades, column));
    }
    html(page, "</div>\n");
    Texts reservations = entry_reservations(page->arena, entry);
    ARRAY_EACH (const char *, text, reservations)
        html(page, "<p class=\"card notice\">%s</p>\n", *text);
    if (entry->credit.reason && !entry->choice.is_set)
        html(page, "<p class=\"card\">%s</p>\n", entry->credit.reason);
    if (entry->check.right)
        html(page, "<p class=\"card right\">✓ %s</p>\n", _("The program passed every check. Well done!"));
}

static void write_failures(HtmlPage *page, const Check *check)
{
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++) {
        if (finding->passed || !finding->left)
            continue;
        html(page, "<div class=\"card\">\n<h3><span class=\"no\">✗</span> %s</h3>\n<p>%s</p>\n", finding->name,
             text_capitalised(page->arena, finding_in_words(page->arena, finding)));
        html_failure(page, finding);
        html(page, "</div>\n");
    }
}

static void write_change(HtmlPage *page, const Entry *entry)
{
    html(page, "<div class=\"card right\"><h3>%s</h3>\n<p>%s</p>\n", _("One change from right"),
         entry->credit.edits.items[0]);
    html_change(page, entry->text, text_with_plain_line_ends(page->arena, entry->credit.program));
    html(page, "</div>\n");
}

static const Check *without_hidden_worlds(Arena *arena, const Check *whole)
{
    Check *check = (Check *)arena_copy(arena, whole, sizeof *whole);
    check->findings = (Finding *)arena_copy(arena, whole->findings, sizeof(Finding) * (size_t)whole->count);
    for (Finding *finding = check->findings; finding < check->findings + check->count; finding++)
        if (finding->world && file_has_ending(finding->name, HIDDEN_ENDING)) {
            finding->world = finding->left = NULL;
            finding->message = outcome_in_words(finding->outcome);
        }
    return check;
}

static void write_findings(HtmlPage *page, const Entry *entry)
{
    const Check *check = without_hidden_worlds(page->arena, &entry->check);
    if (check->memory == NO_MEMORY && check->findings->outcome == OUTCOME_ERROR) {
        html(page, "<p class=\"card\"><span class=\"no\">✗</span> %s</p>\n",
             text_capitalised(page->arena, finding_in_words(page->arena, check->findings)));
        return;
    }
    write_failures(page, check);
    html(page, "<div class=\"card\"><h3>%s</h3><table><tbody>\n", _("All worlds"));
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++)
        html(page, "<tr><td class=\"%s\">%s</td><td class=\"name\">%s</td><td>%s</td></tr>\n",
             finding->passed ? "yes" : "no", finding->passed ? "✓" : "✗", finding->name,
             finding_in_words(page->arena, finding));
    html(page, "</tbody></table></div>\n");
}

Bytes pupil_page(Arena *arena, Gallery *gallery, const Grades *grades, const Entry *entry)
{
    HtmlPage page = {arena, gallery, {0}};
    page_open(&page, exercise_title(grades->exercise), entry->submission->pupil);
    write_scores(&page, grades, entry);
    if (entry->text) {
        html(&page, "<div class=\"columns\">\n<div class=\"card\">\n<h3>%s</h3>\n", entry->submission->name);
        html_code(&page, entry, entry->check.findings, entry->check.count);
        html(&page, "</div>\n<div>\n");
        if (entry->credit.is_for_pupil)
            write_change(&page, entry);
        if (!entry->problem)
            write_findings(&page, entry);
        html(&page, "</div>\n</div>\n");
    }
    const char *statement = exercise_statement(grades->exercise);
    if (*statement) {
        html(&page, "<details class=\"card\"><summary>%s</summary>", _("The task"));
        html_prose(&page, grades->exercise, statement);
        html(&page, "</details>\n");
    }
    return page_close(&page);
}

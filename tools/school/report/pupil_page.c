#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/grade/wording.h"
#include "tools/school/report/pages.h"

static void write_scores(Page *page, const Grades *grades, const Entry *entry)
{
    html(page, "<div class=\"tiles\">\n");
    for (Score score = 0; score < SCORE_COUNT; score++) {
        const char *value = entry_score_text(page->arena, entry, score);
        if (*value)
            html_tile(page, value, score_heading(page->arena, grades, score));
    }
    html(page, "</div>\n");
    Texts reservations = entry_reservations(page->arena, entry);
    ARRAY_EACH (const char *, text, reservations)
        html(page, "<p class=\"card notice\">%s</p>\n", *text);
    if (entry->check.right)
        html(page, "<p class=\"card right\">✓ %s</p>\n", _("The program passed every check. Well done!"));
}

static void write_failures(Page *page, const Check *check)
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

static void write_findings(Page *page, const Entry *entry)
{
    const Check *check = &entry->check;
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
    Page page = {arena, gallery, {0}};
    page_open(&page, exercise_title(grades->exercise), entry->submission->pupil);
    write_scores(&page, grades, entry);
    if (!entry->problem) {
        html(&page, "<div class=\"columns\">\n<div class=\"card\">\n<h3>%s</h3>\n", entry->submission->name);
        html_code(&page, entry, entry->check.findings, entry->check.count);
        html(&page, "</div>\n<div>\n");
        write_findings(&page, entry);
        html(&page, "</div>\n</div>\n");
    }
    const char *statement = exercise_statement(grades->exercise);
    if (*statement)
        html(&page, "<details class=\"card\"><summary>%s</summary><p class=\"statement\">%s</p></details>\n",
             _("The task"), statement);
    return page_close(&page);
}

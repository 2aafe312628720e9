/* Grades as a table, as CSV and as JSON. */
#include "runtime/run/report.h"
#include "tools/school/grade/term.h"

enum { MOST_COUNTEREXAMPLES = 10, MOST_SAME_LISTED = 300 };

/* From 1. Those past the most that are printed have none. */
static int counterexample_number(Arena *arena, Texts *known, const char *world)
{
    for (int i = 0; i < known->count; i++)
        if (strcmp(known->items[i], world) == 0)
            return i + 1;
    if (known->count == MOST_COUNTEREXAMPLES)
        return 0;
    ARRAY_PUSH(arena, *known, world);
    return known->count;
}

static void add_notes(Arena *arena, const Grades *grades, TableLine *line, Texts *counterexamples)
{
    const Entry *entry = line->items->entry;
    Texts notes = entry_notes(arena, entry);
    const Finding *failure = check_first_failure(&entry->check);
    if (failure && failure->counterexample) {
        int number = counterexample_number(arena, counterexamples, failure->counterexample);
        ARRAY_PUSH(arena, notes,
                   number ? arena_printf(arena, _("see world %d below"), number) : _("--report DIR shows that world"));
    }
    const char *same = entry_same_as_text(arena, grades, entry);
    if (same)
        ARRAY_PUSH(arena, notes, arena_printf(arena, _("same as: %s"), same));
    ARRAY_EACH (const char *, note, notes)
        table_line_add(arena, line, *note, TONE_PLAIN);
}

/* The name is at the left, the numbers are at the right, and each note has a line of its own. */
static void print_line(Arena *arena, TableLine line, const int *widths, int first_note, FILE *out)
{
    int indent = 0;
    int blanks = 0;
    bool has_note = false;
    for (int i = 0; i < line.count; i++) {
        const char *text = text_printable(arena, line.items[i].mark.text);
        if (i >= first_note && *text) {
            fprintf(out, has_note ? "\n%*s  %s" : "%*s  %s", has_note ? indent : blanks, "", text);
            has_note = true;
        } else if (i < first_note) {
            indent += widths[i];
            blanks += widths[i] - text_width(text);
            int before = i > 0 && *text ? blanks : 0;
            fprintf(out, "%*s%s", before, "", text);
            blanks -= before;
        }
    }
    fputc('\n', out);
}

static void print_table(Arena *arena, const MarkTable *table, FILE *out)
{
    ARRAY(TableLine) lines = {0};
    ARRAY_PUSH(arena, lines, table->headings);
    lines.items->count = MIN(lines.items->count, table->first_note + 1);
    ARRAY_EACH (const TableLine, line, table->rows)
        ARRAY_PUSH(arena, lines, *line);
    ARRAY_EACH (const TableLine, line, table->sums)
        ARRAY_PUSH(arena, lines, *line);
    int *widths = ARENA_NEW(arena, int, table->first_note);
    ARRAY_EACH (const TableLine, line, lines)
        for (int i = 0; i < MIN(line->count, table->first_note); i++)
            widths[i] = MAX(widths[i], text_width(text_printable(arena, line->items[i].mark.text)) + (i ? 2 : 0));
    ARRAY_EACH (const TableLine, line, lines)
        print_line(arena, *line, widths, table->first_note, out);
}

static void print_summary(Arena *arena, const Grades *grades, Texts counterexamples, FILE *out)
{
    for (int i = 0; i < counterexamples.count; i++) {
        fputs("\n; ", out);
        fprintf(out, _("World %d. Saved as a file, it opens with its goal: karelc PROGRAM FILE"), i + 1);
        fprintf(out, "\n%s", counterexamples.items[i]);
    }
    int perfect = 0;
    bool some_agree = false;
    ARRAY_EACH (const Entry, entry, grades->entries) {
        perfect += entry->check.passed == grades->checks;
        some_agree |= entry->same_by_others > 0;
    }
    fputc('\n', out);
    if (some_agree)
        fprintf(out, "%s\n", same_as_caution());
    for (int i = 0; i < grades->checks; i++) {
        const char *words = pattern_pass_in_words(grades, i);
        if (words)
            fprintf(out, _("To pass %s is to be %s.\n"), text_printable(arena, grades_check_name(grades, i)), words);
    }
    if (grades->ranking)
        fprintf(out, "%s\n", contest_in_words(arena, grades));
    fprintf(out, _("Passed every world: %d of %d"), perfect, grades->graded);
    fputc('\n', out);
}

void term_print_table(Arena *arena, const Term *term, FILE *out)
{
    const Grades *grades = term->levels.items;
    MarkTable table = term->name ? term_table(arena, term, false) : exercise_table(arena, grades, IN_TABLE);
    Texts counterexamples = {0};
    for (int i = 0; !term->name && i < table.rows.count; i++)
        add_notes(arena, grades, &table.rows.items[i], &counterexamples);
    print_table(arena, &table, out);
    if (!term->name) {
        print_summary(arena, grades, counterexamples, out);
        return;
    }
    fputc('\n', out);
    for (int i = 1; i <= term->levels.count; i++)
        fprintf(out, "%3d  %s\n", i, text_printable(arena, table.names.items[i]));
    fprintf(out, "\n%s\n", texts_joined(arena, table.remarks, "\n"));
}

/* A spreadsheet takes a cell that starts with one of these signs for a formula, unless an apostrophe comes first. */
static void print_text_cell(Arena *arena, const char *before, const char *text, Stream *out)
{
    text = text_printable(arena, text);
    const char *first = text + strspn(text, " ");
    stream_printf(out, "%s\"%s", before, *first && strchr("=+-@", *first) ? "'" : "");
    for (; *text; text++)
        stream_printf(out, *text == '"' ? "\"%c" : "%c", *text);
    stream_byte(out, '"');
}

/* For scripts too, so the outcome has its name in any language. */
static const char *csv_verdict(Arena *arena, const Finding *finding)
{
    const char *name = outcome_name(finding->outcome);
    if (finding->passed && !finding->is_pattern)
        return name;
    if (finding->line && !finding->passed)
        name = arena_printf(arena, _("%s (line %d)"), name, finding->line);
    return arena_printf(arena, "%s: %s", name, finding->message);
}

static void print_csv_cell(Arena *arena, MarkCell cell, Stream *out)
{
    if (cell.is_number)
        stream_printf(out, ",%.12g", cell.number);
    else if (*cell.text)
        print_text_cell(arena, ",", cell.text, out);
    else
        stream_byte(out, ',');
}

static void print_csv_marks(Arena *arena, const Grades *grades, MarkColumns columns, const Entry *entry, Stream *out)
{
    ARRAY_EACH (const MarkColumn, column, columns)
        if (entry)
            print_csv_cell(arena, column->cell(arena, grades, entry), out);
        else
            stream_printf(out, ",%s", column->name);
}

static void csv_of_exercise(Arena *arena, const Grades *grades, Stream *rows)
{
    MarkColumns start = mark_columns(arena, grades, IN_CSV_START);
    MarkColumns end = mark_columns(arena, grades, IN_CSV_END);
    stream_put(rows, "program");
    print_csv_marks(arena, grades, start, NULL, rows);
    for (int i = 0; i < grades->checks; i++)
        print_text_cell(arena, ",", grades_check_name(grades, i), rows);
    print_csv_marks(arena, grades, end, NULL, rows);
    ARRAY_EACH (const Entry, entry, grades->entries) {
        print_text_cell(arena, "\r\n", entry->submission->path, rows);
        print_csv_marks(arena, grades, start, entry, rows);
        for (int i = 0; i < grades->checks; i++)
            print_text_cell(arena, ",", csv_verdict(arena, &entry->check.findings[i]), rows);
        print_csv_marks(arena, grades, end, entry, rows);
    }
}

static void csv_of_term(Arena *arena, MarkTable table, Stream *rows)
{
    for (int i = 0; i < table.names.count; i++)
        print_text_cell(arena, i ? "," : "", table.names.items[i], rows);
    ARRAY_EACH (const TableLine, line, table.rows) {
        print_text_cell(arena, "\r\n", line->items->mark.text, rows);
        for (int i = 1; i < line->count; i++)
            print_csv_cell(arena, line->items[i].mark, rows);
    }
}

void term_print_csv(Arena *arena, const Term *term, FILE *out)
{
    Stream rows = {0};
    if (term->name)
        csv_of_term(arena, term_table(arena, term, true), &rows);
    else
        csv_of_exercise(arena, term->levels.items, &rows);
    const char *text = stream_close(&rows, arena);
    /* Without the mark, Excel misreads accents. */
    fprintf(out, "%s%s\r\n", unicode_is_ascii(text, strchr(text, '\0')) ? "" : UNICODE_BYTE_ORDER_MARK, text);
}

static json_t *json_of_repair(const Credit *credit)
{
    if (!credit->program)
        return json_null();
    return json_pack("{si so}", "edits", credit->edits.count, "program", json_of_text(credit->program));
}

static json_t *json_of_choices(const Entry *entry)
{
    if (!entry->choice.is_set && !entry->choice.among && !entry->is_by_accepted)
        return json_null();
    return json_pack("{sb so sb sb}", "set", entry->choice.is_set, "own_points",
                     entry->problem ? json_null() : json_real(entry->own_points), "chosen", entry->choice.among != NULL,
                     "accepted", entry->is_by_accepted);
}

static json_t *json_of_contest(const Grades *grades, const Entry *entry)
{
    const Solution *best = &grades->best;
    json_t *scores = NULL;
    if (best->text)
        scores =
            json_pack("{si sI sb}", "memory", best->memory, "time", (json_int_t)best->steps, "optimal", best->optimal);
    return json_pack("{so? so?}", "rank", entry->rank ? json_integer(entry->rank) : NULL, "best", scores);
}

static json_t *json_of_entry(Arena *arena, const Grades *grades, const Entry *entry)
{
    const Submission *row = entry->submission;
    json_t *same_as = json_array();
    Entries others = entry_same_as(arena, entry, MOST_SAME_LISTED);
    for (int i = 0; i < others.count; i++)
        json_array_append_new(same_as, json_of_text(others.items[i]->submission->path));
    json_t *object =
        json_pack("{so so sb si so}", "program", json_of_text(row->path), "pupil", json_of_text(row->pupil), "graded",
                  entry_has_points(entry), "files", row->programs, "same_as", same_as);
    json_object_update_new(object, check_json(&entry->check, grades->exercise));
    json_object_set_new(object, "repair", json_of_repair(&entry->credit));
    json_object_set_new(object, "teacher", json_of_choices(entry));
    if (!entry_has_points(entry))
        json_object_set_new(object, "points", json_null());
    if (!works_on_show(&entry->check))
        json_object_set_new(object, "time", json_null());
    if (grades->ranking)
        json_object_update_new(object, json_of_contest(grades, entry));
    return object;
}

/* An entry at a time, since where a whole class agrees, each lists hundreds of others. */
void term_print_json(const Term *term, FILE *out)
{
    const char *between = "";
    fputc('[', out);
    ARRAY_EACH (const Grades, grades, term->levels)
        ARRAY_EACH (const Entry, entry, grades->entries) {
            Arena *arena = arena_new();
            json_t *object = json_of_entry(arena, grades, entry);
            if (term->name)
                json_object_set_new(object, "exercise", json_of_text(grades->exercise->files.name));
            fputs(between, out);
            between = ", ";
            json_dumpf(object, out, JSON_REAL_PRECISION(12));
            json_decref(object);
            arena_free(arena);
        }
    fputs("]\n", out);
}

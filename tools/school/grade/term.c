#include "tools/school/grade/term.h"

#include <stb_ds.h>
#include <stdlib.h>

typedef struct {
    const ClassMember *member;
    const Entry **entries;  /* the best at each level; NULL if it was never tried */
    const Entry **ungraded; /* one at each level, which might have been better; or NULL */
    bool had_several;       /* at some level, with different marks */
    int graded, right, scored, rank;
    double points;
    long long score; /* in a contest, of the levels that have one */
} Standing;

static void take_entry(Standing *standing, int level, const Entry *entry, Ranking ranking)
{
    const Entry *best = standing->entries[level];
    standing->had_several |= best && best->check.points != entry->check.points;
    if (!best || entry_is_better(entry, best, ranking))
        standing->entries[level] = entry;
    if (!entry_has_points(entry))
        standing->ungraded[level] = entry;
}

static void add_up(Standing *standing, const Entry *entry, Ranking ranking)
{
    standing->graded += entry_has_points(entry);
    standing->right += entry->check.right;
    standing->points += entry->check.points;
    if (ranking && entry_score(entry, ranking) != NO_SCORE) {
        standing->scored++;
        standing->score += entry_score(entry, ranking);
    }
}

/* More levels go before a smaller sum. */
static int compare_scores(const Standing *one, const Standing *other)
{
    if (one->scored != other->scored)
        return other->scored - one->scored;
    return (one->score > other->score) - (one->score < other->score);
}

static int compare_standings(const void *first, const void *second)
{
    const Standing *one = first;
    const Standing *other = second;
    int order = compare_scores(one, other);
    return order ? order : (int)(one->member - other->member);
}

static Standing *standings_of(Arena *arena, const Term *term)
{
    const Class *class = &term->levels.items->class;
    Ranking ranking = term->levels.items->ranking;
    Standing *all = ARENA_NEW(arena, Standing, class->pupils);
    for (int i = 0; i < class->pupils; i++)
        all[i] = (Standing){&class->members[i], ARENA_NEW(arena, const Entry *, term->levels.count),
                            .ungraded = ARENA_NEW(arena, const Entry *, term->levels.count)};
    for (int level = 0; level < term->levels.count; level++) {
        ARRAY_EACH (const Entry, entry, term->levels.items[level].entries)
            take_entry(&all[entry->submission->owner], level, entry, ranking);
        for (Standing *each = all; each < all + class->pupils; each++)
            if (each->entries[level])
                add_up(each, each->entries[level], ranking);
    }
    qsort(all, (size_t) class->pupils, sizeof *all, compare_standings);
    for (int i = 0; i < class->pupils && all[i].scored; i++)
        all[i].rank = i > 0 && compare_scores(&all[i - 1], &all[i]) == 0 ? all[i - 1].rank : i + 1;
    return all;
}

void table_line_add(Arena *arena, TableLine *line, const char *text, Tone tone)
{
    ARRAY_PUSH(arena, *line, (TableCell){{.text = text ? text : ""}, .tone = tone});
}

MarkTable exercise_table(Arena *arena, const Grades *grades, ColumnPlace place)
{
    MarkColumns columns = mark_columns(arena, grades, place);
    MarkTable table = {.first_note = 1 + columns.count};
    table_line_add(arena, &table.headings, place == IN_TABLE ? label_heading(grades) : _("pupil"), TONE_PLAIN);
    ARRAY_EACH (const MarkColumn, column, columns)
        table_line_add(arena, &table.headings, mark_heading(arena, grades, column), TONE_PLAIN);
    ARRAY_EACH (const Entry, entry, grades->entries) {
        TableLine line = {0};
        const char *label = place == IN_TABLE ? entry_label(arena, grades, entry) : entry->submission->label;
        ARRAY_PUSH(arena, line, (TableCell){.mark.text = label, .entry = entry});
        ARRAY_EACH (const MarkColumn, column, columns)
            ARRAY_PUSH(arena, line, (TableCell){.mark = column->cell(arena, grades, entry)});
        ARRAY_PUSH(arena, table.rows, line);
    }
    return table;
}

static void add_count(Arena *arena, TableLine *line, long long count, bool has_one)
{
    ARRAY_PUSH(arena, *line, (TableCell){.mark = has_one ? count_cell(arena, count) : (MarkCell){.text = ""}});
}

static TableCell cell_of(Arena *arena, const Grades *grades, const Entry *entry)
{
    Ranking ranking = grades->ranking;
    if (!entry)
        return (TableCell){.mark.text = ""};
    if (!entry_has_points(entry))
        return (TableCell){{.text = "?"}, TONE_UNSURE, .entry = entry};
    Tone tone = entry->check.right ? TONE_RIGHT : TONE_WRONG;
    if (tone == TONE_WRONG && entry->check.points >= grades->exercise->settings.points)
        tone = TONE_PLAIN; /* Whom the teacher gives full points is not stuck. */
    if (!ranking)
        return (TableCell){{mark_in_words(arena, entry), entry->check.points, true}, tone, .entry = entry};
    long long score = entry_score(entry, ranking);
    if (score == NO_SCORE)
        return (TableCell){{.text = entry->check.right ? "✓" : "×"}, tone, .entry = entry};
    return (TableCell){count_cell(arena, score), tone, .entry = entry};
}

static TableLine line_of(Arena *arena, const Term *term, const Standing *standing, const char *label, bool for_scripts)
{
    Ranking ranking = term->levels.items->ranking;
    TableLine line = {0};
    Texts stuck = {0};
    Texts notes = {0};
    const char *told = ""; /* One cause may hold for all the levels of a hand-in. */
    table_line_add(arena, &line, label, TONE_PLAIN);
    for (int i = 0; i < term->levels.count; i++) {
        TableCell cell = cell_of(arena, &term->levels.items[i], standing->entries[i]);
        ARRAY_PUSH(arena, line, cell);
        const char *level = for_scripts ? term->levels.items[i].exercise->files.name : count_cell(arena, i + 1).text;
        if (cell.tone == TONE_WRONG)
            ARRAY_PUSH(arena, stuck, level);
        if (cell.entry && cell.entry->choice.is_set)
            ARRAY_PUSH(arena, notes, arena_printf(arena, "%s: %s", level, _("The teacher has set this mark.")));
        const Entry *ungraded = standing->ungraded[i];
        if (ungraded && strcmp(ungraded->problem, told) != 0) {
            told = ungraded->problem;
            ARRAY_PUSH(arena, notes, arena_printf(arena, "%s: %s", level, entry_why_ungraded(arena, ungraded)));
        }
    }
    MarkCell points = {points_in_words(arena, standing->points), standing->points, true};
    ARRAY_PUSH(arena, line, (TableCell){.mark = standing->graded ? points : (MarkCell){.text = ""}});
    add_count(arena, &line, standing->right, standing->graded);
    if (ranking) {
        add_count(arena, &line, standing->score, standing->scored);
        add_count(arena, &line, standing->rank, standing->scored);
    }
    table_line_add(arena, &line, texts_joined(arena, stuck, ", "), TONE_PLAIN);
    if (standing->member->problem)
        ARRAY_PUSH(arena, notes, standing->member->problem);
    if (standing->had_several)
        ARRAY_PUSH(arena, notes, _("of several files for one level, the best counts"));
    table_line_add(arena, &line, texts_joined(arena, notes, " · "), TONE_PLAIN);
    return line;
}

static void add_pupils(Arena *arena, const Term *term, MarkTable *table, bool for_scripts)
{
    int count = term->levels.items->class.pupils;
    const Standing *all = standings_of(arena, term);
    struct {
        const char *key;
        int value;
    } *namesakes = NULL;
    for (int i = 0; i < count; i++) {
        int earlier = shget(namesakes, all[i].member->nothing.pupil);
        shput(namesakes, all[i].member->nothing.pupil, earlier + 1);
    }
    for (int i = 0; i < count; i++) {
        const char *label = all[i].member->nothing.pupil;
        if (shget(namesakes, label) > 1)
            label = arena_printf(arena, "%s (%s)", label, all[i].member->nothing.path);
        TableLine line = line_of(arena, term, &all[i], label, for_scripts);
        ARRAY_PUSH(arena, table->rows, line);
    }
    shfree(namesakes);
}

static void add_column(Arena *arena, MarkTable *table, const char *name, const char *heading)
{
    ARRAY_PUSH(arena, table->names, name);
    table_line_add(arena, &table->headings, heading, TONE_PLAIN);
}

static void add_headings(Arena *arena, const Term *term, MarkTable *table)
{
    long long points = 0;
    add_column(arena, table, "pupil", _("pupil"));
    ARRAY_EACH (const Grades, grades, term->levels) {
        add_column(arena, table, grades->exercise->files.name, arena_printf(arena, "%d", table->names.count));
        table->headings.items[table->headings.count - 1].title = term_level_title(arena, term, grades);
        points += grades->exercise->settings.points;
    }
    add_column(arena, table, "points", arena_printf(arena, _("%s (of %lld)"), _("points"), points));
    add_column(arena, table, "right", _("levels right"));
    if (term->levels.items->ranking) {
        const char *score = term->levels.items->ranking == BY_MEMORY ? "memory" : "time";
        add_column(arena, table, score, _(score));
        add_column(arena, table, "rank", _("rank"));
    }
    table->first_note = table->headings.count;
    add_column(arena, table, "stuck", _("stuck at"));
    add_column(arena, table, "notes", _("notes"));
}

static void add_sum(Arena *arena, const Term *term, MarkTable *table, const char *label, Tone tone)
{
    TableLine line = {0};
    table_line_add(arena, &line, label, TONE_PLAIN);
    for (int column = 1; column <= term->levels.count; column++) {
        int count = 0;
        ARRAY_EACH (const TableLine, pupil, table->rows)
            count += pupil->items[column].tone == tone;
        add_count(arena, &line, count, count > 0);
    }
    ARRAY_PUSH(arena, table->sums, line);
}

static void add_bests(Arena *arena, const Term *term, MarkTable *table, const char *label, bool is_proved)
{
    TableLine line = {0};
    bool has_any = false;
    table_line_add(arena, &line, label, TONE_PLAIN);
    ARRAY_EACH (const Grades, grades, term->levels) {
        bool has_one = grades->best.text && grades->best.optimal == is_proved;
        add_count(arena, &line, contest_best(grades), has_one);
        has_any |= has_one;
    }
    if (has_any)
        ARRAY_PUSH(arena, table->sums, line);
}

MarkTable term_table(Arena *arena, const Term *term, bool for_scripts)
{
    MarkTable table = {0};
    add_headings(arena, term, &table);
    add_pupils(arena, term, &table, for_scripts);
    add_sum(arena, term, &table, _("pupils right"), TONE_RIGHT);
    add_sum(arena, term, &table, _("pupils stuck"), TONE_WRONG);
    add_bests(arena, term, &table, _("proved best"), true);
    add_bests(arena, term, &table, _("solver's best, not proved"), false);
    ARRAY_PUSH(arena, table.remarks, _("A blank was never tried, and ? was not graded. Neither is a zero."));
    if (term->levels.items->ranking)
        ARRAY_PUSH(arena, table.remarks, _("× is not right. More levels right rank higher, and then the smaller sum."));
    return table;
}

const char *term_level_title(Arena *arena, const Term *term, const Grades *grades)
{
    return arena_printf(arena, "%d. %s", (int)(grades - term->levels.items) + 1, exercise_title(grades->exercise));
}

TermTotals term_totals(const Term *term)
{
    TermTotals totals = {0};
    ARRAY_EACH (const Grades, grades, term->levels) {
        totals.rows += grades->entries.count;
        totals.graded += grades->graded;
        totals.right += grades->right;
        if (grades->encodings.count > 0)
            totals.encodings = grades->encodings;
    }
    const Class *class = &term->levels.items->class;
    totals.is_all_right = totals.right == totals.rows;
    for (int i = 0; i < class->pupils; i++)
        totals.is_all_right &= !class->members[i].problem;
    return totals;
}

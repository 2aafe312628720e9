#include "tools/school/grade/marks.h"

#include <stdlib.h>

enum { MOST_NAMES_LISTED = 3 };

static const MarkCell NO_CELL = {.text = ""};

MarkCell count_cell(Arena *arena, long long count)
{
    return (MarkCell){arena_printf(arena, "%lld", count), (double)count, true};
}

static MarkCell passed(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)grades;
    return entry->problem ? NO_CELL : count_cell(arena, entry->check.passed);
}

static MarkCell total(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)entry;
    return count_cell(arena, grades->checks);
}

static MarkCell passed_of_total(Arena *arena, const Grades *grades, const Entry *entry)
{
    return entry->problem ? NO_CELL
                          : (MarkCell){.text = arena_printf(arena, "%d/%d", entry->check.passed, grades->checks)};
}

const char *mark_in_words(Arena *arena, const Entry *entry)
{
    if (!entry_has_points(entry))
        return "";
    return arena_printf(arena, "%s%s", points_in_words(arena, entry->check.points),
                        entry->choice.is_set ? SET_MARK_SIGN : "");
}

static MarkCell points(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)grades;
    return (MarkCell){mark_in_words(arena, entry), entry->check.points, entry_has_points(entry)};
}

static MarkCell set_by(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)arena, (void)grades;
    return entry->choice.is_set ? (MarkCell){.text = "teacher"} : NO_CELL;
}

static MarkCell memory(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)grades;
    return entry->check.memory == NO_MEMORY ? NO_CELL : count_cell(arena, entry->check.memory);
}

static MarkCell time_on_show(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)grades;
    return works_on_show(&entry->check) ? count_cell(arena, entry->check.time) : NO_CELL;
}

static MarkCell rank(Arena *arena, const Grades *grades, const Entry *entry)
{
    (void)grades;
    return entry->rank ? count_cell(arena, entry->rank) : NO_CELL;
}

static const char *of_checks(Arena *arena, const Grades *grades, const char *name)
{
    return arena_printf(arena, _("%s (of %d)"), name, grades->checks);
}

static const char *of_points(Arena *arena, const Grades *grades, const char *name)
{
    return arena_printf(arena, _("%s (of %d)"), name, grades->exercise->settings.points);
}

static const char *with_par(Arena *arena, const Grades *grades, const char *name, Ranking score)
{
    const ExerciseSettings *settings = &grades->exercise->settings;
    int par = score == BY_MEMORY ? settings->par_memory : settings->par_time;
    if (grades->ranking == score && grades->best.text)
        return arena_printf(arena,
                            grades->best.optimal ? _("%s (proved best %lld)") : _("%s (solver's %lld, not proved)"),
                            name, contest_best(grades));
    return par ? arena_printf(arena, _("%s (par %d)"), name, par) : name;
}

static const char *with_par_memory(Arena *arena, const Grades *grades, const char *name)
{
    return with_par(arena, grades, name, BY_MEMORY);
}

static const char *with_par_time(Arena *arena, const Grades *grades, const char *name)
{
    return with_par(arena, grades, name, BY_TIME);
}

/* Every column of marks, in order. Scripts count on those of CSV, and on time being its last. */
static const MarkColumn all_columns[] = {
    {N_("rank"), IN_TABLE | IN_REPORT, rank, NULL},
    {N_("passed"), IN_TABLE, passed_of_total, NULL},
    {N_("passed"), IN_REPORT | IN_CSV_START, passed, of_checks},
    {"total", IN_CSV_START, total, NULL},
    {N_("points"), IN_TABLE | IN_REPORT | IN_CSV_END, points, of_points},
    {N_("memory"), IN_TABLE | IN_REPORT | IN_CSV_START, memory, with_par_memory},
    {"set_by", IN_CSV_END, set_by, NULL},
    {"rank", IN_CSV_END, rank, NULL},
    {N_("time"), IN_TABLE | IN_REPORT | IN_CSV_END, time_on_show, with_par_time},
};

MarkColumns mark_columns(Arena *arena, const Grades *grades, ColumnPlace place)
{
    /* An exercise from before there were settings keeps its CSV. */
    bool has_settings = exercise_file_with_role(&grades->exercise->files, ROLE_SETTINGS);
    MarkColumns columns = {0};
    for (const MarkColumn *column = all_columns; column < all_columns + COUNT_OF(all_columns); column++) {
        bool is_optional = column->cell == set_by || (column->cell == points && !has_settings);
        bool is_left_out = place == IN_CSV_END && is_optional && !grades->has_set_mark;
        is_left_out |= column->cell == rank && !grades->ranking;
        if ((column->places & place) && !is_left_out)
            ARRAY_PUSH(arena, columns, *column);
    }
    return columns;
}

const char *mark_heading(Arena *arena, const Grades *grades, const MarkColumn *column)
{
    return column->heading ? column->heading(arena, grades, _(column->name)) : _(column->name);
}

const char *finding_in_words(Arena *arena, const Finding *finding)
{
    if (finding->is_pattern && !finding->world && finding->outcome != OUTCOME_ERROR)
        return finding->message;
    const char *outcome = outcome_in_words(finding->outcome);
    if (finding->passed)
        return outcome;
    if (finding->line)
        outcome = arena_printf(arena, _("%s (line %d)"), outcome, finding->line);
    return text_printable(arena, arena_printf(arena, "%s: %s", outcome, finding->message));
}

const char *entry_why_ungraded(Arena *arena, const Entry *entry)
{
    return text_printable(arena, arena_printf(arena, _("not graded: %s"), entry->problem));
}

Texts entry_choices(Arena *arena, const Entry *entry)
{
    const Choice *choice = &entry->choice;
    Texts texts = {0};
    if (choice->is_set && entry->problem)
        ARRAY_PUSH(arena, texts, _("The teacher has set this mark."));
    else if (choice->is_set)
        ARRAY_PUSH(arena, texts,
                   arena_printf(arena, _("The teacher has set this mark; karelc gave %s."),
                                points_in_words(arena, entry->own_points)));
    if (choice->among)
        ARRAY_PUSH(arena, texts, _("Of the files that were handed in, the teacher has chosen this one."));
    if (entry->is_by_accepted)
        ARRAY_PUSH(arena, texts,
                   _("The teacher has accepted one more solution, so this earns more than a pupil's own check says."));
    return texts;
}

Texts entry_reservations(Arena *arena, const Entry *entry)
{
    Texts texts = entry_choices(arena, entry);
    if (entry->problem)
        ARRAY_PUSH(arena, texts, entry_why_ungraded(arena, entry));
    texts_add_all(arena, &texts, entry->check.unmet);
    if (!entry->problem && entry->file->is_kept)
        ARRAY_PUSH(arena, texts,
                   arena_printf(arena,
                                _("These marks are for %s, which the studio kept; the current text does no better."),
                                entry->file->name));
    if (entry->check.only_idle)
        ARRAY_PUSH(arena, texts, _("It passes only where there is nothing to do, which earns no points."));
    return texts;
}

/* The failures from that one on that have its outcome and line. */
static const char *failures_like(Arena *arena, const Check *check, int first, bool *told)
{
    const Finding *finding = &check->findings[first];
    Texts same = {0};
    Texts similar = {0};
    for (int i = first; i < check->count; i++) {
        const Finding *other = &check->findings[i];
        if (other->outcome != finding->outcome || other->line != finding->line)
            continue;
        Texts *names = strcmp(other->message, finding->message) == 0 ? &same : &similar;
        ARRAY_PUSH(arena, *names, text_printable(arena, other->name));
        told[i] = true;
    }
    const char *where =
        same.count == check->count && same.count > 1 ? _("all worlds") : texts_joined(arena, same, ", ");
    const char *text = arena_printf(arena, "%s: %s", where, finding_in_words(arena, finding));
    return similar.count ? arena_printf(arena, _("%s; likewise in %s"), text, texts_joined(arena, similar, ", "))
                         : text;
}

Texts entry_verdicts(Arena *arena, const Entry *entry)
{
    const Check *check = &entry->check;
    Texts texts = entry_reservations(arena, entry);
    if (!entry->problem && check->memory == 0 && check->passed < check->count) {
        ARRAY_PUSH(arena, texts, _("the program is empty"));
        return texts;
    }
    bool *told = ARENA_NEW(arena, bool, check->count);
    for (int i = 0; i < check->count && !entry->problem; i++)
        if (!told[i] && !check->findings[i].passed)
            ARRAY_PUSH(arena, texts, failures_like(arena, check, i, told));
    return texts;
}

const char *pattern_pass_in_words(const Grades *grades, int check)
{
    ARRAY_EACH (const Entry, entry, grades->entries) {
        const Finding *finding = &entry->check.findings[check];
        if (finding->is_pattern && finding->passed)
            return finding->message;
    }
    return NULL;
}

const char *entry_among_several(Arena *arena, const Entry *entry)
{
    int count = entry->submission->programs;
    return count < 2 || entry->choice.among
               ? NULL
               : arena_printf(arena,
                              P_("this pupil handed in %d file; each has its own row",
                                 "this pupil handed in %d files; each has its own row", count),
                              count);
}

Entries entry_same_as(Arena *arena, const Entry *entry, int most)
{
    Entries others = {0};
    most = MIN(most, entry->same_by_others);
    for (const Entry **each = entry->same.items; others.count < most; each++)
        if ((*each)->submission->owner != entry->submission->owner)
            ARRAY_PUSH(arena, others, *each);
    return others;
}

const char *entry_same_as_text(Arena *arena, const Grades *grades, const Entry *entry)
{
    Entries others = entry_same_as(arena, entry, MOST_NAMES_LISTED);
    Texts names = {0};
    ARRAY_EACH (const Entry *, other, others)
        ARRAY_PUSH(arena, names, entry_label(arena, grades, *other));
    const char *list = others.count ? texts_joined(arena, names, "; ") : NULL;
    int more = entry->same_by_others - names.count;
    return more ? arena_printf(arena, P_("%s and %d more", "%s and %d more", more), list, more) : list;
}

const char *same_as_caution(void)
{
    return _("\"Same as\" means the same apart from names, comments and layout. Short answers often agree.");
}

const char *entry_label(Arena *arena, const Grades *grades, const Entry *entry)
{
    return grades->class.only_files ? text_printable(arena, entry->submission->path) : entry->submission->label;
}

const char *label_heading(const Grades *grades)
{
    return grades->class.only_files ? _("program") : _("pupil");
}

/* The title is what a group shares. Where a pattern's run went wrong depends on the world that was found. */
static const char *title_of(Arena *arena, const Entry *entry, const Finding *failure)
{
    if (!failure)
        return entry->check.unmet.count ? entry->check.unmet.items[0] : NULL;
    if (failure->outcome == OUTCOME_ERROR)
        return _("the program has an error, so it cannot run");
    if (entry->check.memory == 0)
        return _("the program is empty");
    bool ends_wrong = failure->outcome == OUTCOME_WRONG_WORLD || failure->outcome == OUTCOME_UNSOLVED;
    return arena_printf(arena, "%s: %s", failure->name,
                        ends_wrong && !failure->is_pattern ? failure->message : outcome_in_words(failure->outcome));
}

static Mistake *mistake_titled(Arena *arena, Mistakes *mistakes, const char *title)
{
    ARRAY_EACH (Mistake, each, *mistakes)
        if (strcmp(each->title, title) == 0)
            return each;
    ARRAY_PUSH(arena, *mistakes, (Mistake){.title = title});
    return &mistakes->items[mistakes->count - 1];
}

static int compare_mistakes(const void *first, const void *second)
{
    const Mistake *one = first;
    const Mistake *other = second;
    return one->entries.count != other->entries.count ? other->entries.count - one->entries.count
                                                      : strcmp(one->title, other->title);
}

Mistakes mistakes_of(Arena *arena, const Grades *grades)
{
    Mistakes mistakes = {0};
    ARRAY_EACH (const Entry, entry, grades->entries) {
        const Finding *failure = check_first_failure(&entry->check);
        const char *title = entry->problem ? NULL : title_of(arena, entry, failure);
        if (!title)
            continue;
        Mistake *mistake = mistake_titled(arena, &mistakes, title);
        mistake->grades = grades;
        ARRAY_PUSH(arena, mistake->entries, entry);
        if (!mistake->example || strlen(entry->text) < strlen(mistake->example->text)) {
            mistake->example = entry;
            mistake->finding = failure;
        }
    }
    ARRAY_SORT(mistakes, compare_mistakes);
    return mistakes;
}

int grades_beaten_by(const Grades *grades, int check)
{
    int count = 0;
    ARRAY_EACH (const Entry, entry, grades->entries)
        count += !entry->check.findings[check].passed && entry->check.findings[check].outcome != OUTCOME_ERROR;
    return count;
}

#include "tools/school/grade/choices.h"

#include "runtime/run/report.h"

#include <zlib.h>

enum { CHOICES_VERSION = 1 };

static const char NO_WORK[] = "00000000";

/* It is never inside a class's folder, where pupils may write. Several paths are one class with their folder, unless
 * the file lies beside them already; and what is named in that folder later finds the file one folder up. */
const char *choices_path(Arena *arena, Paths class)
{
    const char *real = file_real_path(arena, class.items[0]);
    const char *near = real ? folder_parent(arena, real) : NULL;
    const char *far = near ? folder_parent(arena, near) : NULL;
    const char *beside = folder_path(arena, near ? near : "", CHOICES_FILE);
    if (!far || file_exists(beside))
        return beside;
    const char *above = folder_path(arena, far, CHOICES_FILE);
    bool is_better = class.count > 1 && file_find_destination(arena, above, &(Destination){0});
    return file_exists(above) || is_better ? above : beside;
}

static bool read_choice(Arena *arena, json_t *json, Choice *choice)
{
    json_t *points = NULL;
    const char *language = "";
    if (json_unpack(json, "{ss ss ss ss s?o s?s s?s s?s s?s s?i}", "exercise", &choice->exercise, "pupil",
                    &choice->pupil, "file", &choice->file, "checksum", &choice->checksum, "points", &points, "among",
                    &choice->among, "solution", &choice->solution, "language", &language, "class", &choice->group,
                    "max_points", &choice->most_points))
        return false;
    const char **texts[] = {&choice->exercise, &choice->pupil,    &choice->file, &choice->checksum,
                            &choice->among,    &choice->solution, &choice->group};
    for (int i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_text(arena, *texts[i]);
    choice->language = language_with_id(language);
    choice->is_set = points != NULL;
    choice->points = json_number_value(points);
    bool is_mark = json_is_number(points) && choice->points >= 0 && choice->points <= MOST_REPEATS;
    return (!points || is_mark) && (!choice->solution || choice->language);
}

Choices choices_read(const char *path, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Choices choices = {0};
    const Source *source = file_exists(path) ? source_load(path, NULL, diagnostics) : NULL;
    if (!source)
        return choices;
    json_error_t error = {0};
    json_t *whole = json_loads(source->text, 0, &error);
    json_t *list = json_object_get(whole, "choices");
    const char *cause = NULL;
    if (!whole)
        cause = arena_printf(arena, _("line %d: %s"), error.line, error.text);
    else if (json_integer_value(json_object_get(whole, "version")) != CHOICES_VERSION || !json_is_array(list))
        cause = _("it is not from this version of karelc");
    for (size_t i = 0; !cause && i < json_array_size(list); i++) {
        Choice choice = {0};
        if (read_choice(arena, json_array_get(list, i), &choice))
            ARRAY_PUSH(arena, choices, choice);
        else
            cause = arena_printf(arena, _("choice %d is damaged"), (int)i + 1);
    }
    json_decref(whole);
    if (!cause)
        return choices;
    report_error(diagnostics, span_of_file(arena, path), _("cannot read the teacher's choices: %s"), cause);
    report_help(diagnostics, _("mend the file, or move it away to grade without them"));
    return (Choices){0};
}

static json_t *json_of_choice(const Choice *choice)
{
    json_t *json = json_pack("{so so so ss ss* ss*}", "exercise", json_of_text(choice->exercise), "pupil",
                             json_of_text(choice->pupil), "file", json_of_text(choice->file), "checksum",
                             choice->checksum, "among", choice->among, "class", choice->group);
    if (choice->is_set)
        json_object_update_new(json, json_pack("{sf si}", "points", choice->points, "max_points", choice->most_points));
    if (choice->solution)
        json_object_update_new(
            json, json_pack("{ss so}", "language", choice->language->id, "solution", json_of_text(choice->solution)));
    return json;
}

static bool is_of_same_pupil(const Choice *one, const Choice *other)
{
    return strcmp(one->pupil, other->pupil) == 0 && strcmp(one->exercise, other->exercise) == 0;
}

static bool is_of_same_group(const Choice *one, const Choice *other)
{
    return !one->group || !other->group || strcmp(one->group, other->group) == 0;
}

static const Choice *find(Choices choices, const Choice *wanted)
{
    ARRAY_EACH (const Choice, choice, choices)
        if (strcmp(choice->checksum, wanted->checksum) == 0 && is_of_same_pupil(choice, wanted) &&
            (is_of_same_group(choice, wanted) || strcmp(choice->checksum, NO_WORK) != 0))
            return choice;
    return NULL;
}

/* The file is read afresh, since another window may have added to it. */
bool choices_save(const char *path, Choices changes, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    int errors = diagnostics->errors;
    Choices old = choices_read(path, diagnostics);
    if (diagnostics->errors > errors)
        return false;
    json_t *list = json_array();
    ARRAY_EACH (const Choice, choice, old)
        if (!find(changes, choice))
            json_array_append_new(list, json_of_choice(choice));
    ARRAY_EACH (const Choice, choice, changes)
        if (choice_is_made(choice))
            json_array_append_new(list, json_of_choice(choice));
    json_t *whole = json_pack("{si so}", "version", CHOICES_VERSION, "choices", list);
    const char *text = arena_adopt(arena, json_dumps(whole, JSON_INDENT(2) | JSON_REAL_PRECISION(12)));
    json_decref(whole);
    return file_save(path, text, strlen(text), false) ||
           report_file_error(diagnostics, path, _("cannot write this file: %s"));
}

/* This and the next leave out what a term would not have in the row, so that both ways of grading agree. */
static unsigned checksum_of(const Submission *row)
{
    uLong sum = row->checksum_of_other;
    ARRAY_EACH (const HandedFile, version, row->versions)
        if (version->bytes.start && !version->is_untouched)
            sum = crc32(sum, (const Bytef *)version->bytes.start, (uInt)version->bytes.size);
    return (unsigned)sum;
}

const char *choices_among(Arena *arena, const Class *class, const Submission *row)
{
    unsigned sum = 0;
    ARRAY_EACH (const Submission, other, class->rows)
        if (other->owner == row->owner && !other->doubt)
            sum += checksum_of(other);
    return arena_printf(arena, "%08x", sum);
}

static Choice no_choice(Arena *arena, const char *exercise, const Submission *row)
{
    const char *pupil = row->number ? arena_printf(arena, "%s (%s)", row->pupil, row->number) : row->pupil;
    return (Choice){unicode_valid(arena, exercise), unicode_valid(arena, pupil),
                    arena_printf(arena, "%08x", checksum_of(row)), row->group ? unicode_valid(arena, row->group) : NULL,
                    .file = row->name};
}

Choice choice_for(Arena *arena, Choices choices, const char *exercise, const Class *class, const Submission *row)
{
    Choice choice = no_choice(arena, exercise, row);
    const Choice *made = find(choices, &choice);
    if (made)
        choice = *made;
    if (choice.among && strcmp(choice.among, choices_among(arena, class, row)) != 0)
        choice.among = NULL;
    return choice;
}

void choices_add_rows(Arena *arena, Choices choices, const char *exercise, Class *class)
{
    bool *has_row = ARENA_NEW(arena, bool, class->pupils);
    ARRAY_EACH (const Submission, row, class->rows)
        has_row[row->owner] = true;
    for (int i = 0; i < class->pupils && choices.count > 0; i++)
        if (!has_row[i] && choice_for(arena, choices, exercise, class, &class->members[i].nothing).is_set)
            ARRAY_PUSH(arena, class->rows, class->members[i].nothing);
}

Choices choices_lapsed(Arena *arena, Choices choices, const char *exercise, const Class *class)
{
    Choices rows = {0};
    Choices lapsed = {0};
    for (int i = 0; i < class->rows.count && choices.count > 0; i++)
        ARRAY_PUSH(arena, rows, choice_for(arena, choices, exercise, class, &class->rows.items[i]));
    ARRAY_EACH (const Choice, choice, choices) {
        bool is_in_class = false;
        ARRAY_EACH (const Choice, row, rows)
            is_in_class |= is_of_same_pupil(choice, row) && is_of_same_group(choice, row);
        const Choice *holding = find(rows, choice);
        if (is_in_class && !(holding && choice_is_made(holding)))
            ARRAY_PUSH(arena, lapsed, *choice);
    }
    return lapsed;
}

Choices choices_of_other_class(Arena *arena, Choices choices, const char *exercise, const Class *class)
{
    Choices others = {0};
    for (int i = 0; i < class->pupils && choices.count > 0; i++) {
        const Submission *nothing = &class->members[i].nothing;
        Choice wanted = no_choice(arena, exercise, nothing);
        if (find(choices, &wanted))
            continue;
        wanted.group = NULL;
        const Choice *other = find(choices, &wanted);
        if (other && other->is_set && strcmp(choices_among(arena, class, nothing), NO_WORK) == 0)
            ARRAY_PUSH(arena, others, *other);
    }
    return others;
}

ZipMembers choices_accepted(Arena *arena, Choices choices, const char *exercise, const Class *class)
{
    Choices lapsed = choices_lapsed(arena, choices, exercise, class);
    ZipMembers files = {0};
    ARRAY_EACH (const Choice, choice, choices)
        if (choice->solution && strcmp(choice->exercise, exercise) == 0 && !find(lapsed, choice))
            ARRAY_PUSH(arena, files,
                       (ZipMember){arena_printf(arena, "accepted%s", choice->language->ending),
                                   text_bytes(choice->solution), NULL});
    return files;
}

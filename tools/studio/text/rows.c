#include "tools/studio/text/rows.h"

#include "runtime/view/draw/code.h"

enum { HANGING_COLUMNS = 2 };

static int wrapped_end(const Document *document, Range rest, int columns)
{
    Span text = document_span(document, rest);
    if (span_length(text) <= columns && !memchr(text.start, '\t', (size_t)span_length(text)))
        return rest.end;
    int place = (int)(code_wrap(text.start, text.end, columns) - document->source.text);
    return MAX(place_of_character(&document->source, place), place_after(&document->source, rest.start));
}

int rows_tiles_before(const Rows *rows, int place)
{
    int low = 0;
    for (int high = rows->tile_starts.count; low < high;) {
        int middle = (low + high) / 2;
        if (rows->tile_starts.items[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int rows_leads_in(const Rows *rows, int start, int end)
{
    return rows->lead * (rows_tiles_before(rows, end) - rows_tiles_before(rows, start));
}

static int row_end(const Rows *rows, const Document *document, Range rest, int columns)
{
    const char *text = document->source.text;
    for (int letters = columns;; letters--) {
        int end = wrapped_end(document, rest, letters);
        int leads = rows_leads_in(rows, rest.start, end);
        if (leads == 0 || letters <= FEWEST_LETTERS)
            return end;
        if (code_column(text + rest.start, text + end) * rows->cell + leads <= (columns + 1) * rows->cell)
            return end;
    }
}

void rows_wrap(Rows *rows, const Document *document, int columns, bool hanging)
{
    rows->all.count = 0;
    for (int line = 0; line < document_line_count(document); line++) {
        Range rest = document_line(document, line);
        for (int indent = 0;;) {
            int end = row_end(rows, document, rest, columns - indent);
            ARRAY_PUSH(rows->arena, rows->all, (TextRow){{rest.start, end}, line, indent});
            if (end == rest.end)
                break;
            if (hanging && !indent) {
                Span blanks =
                    document_span(document, (Range){rest.start, place_after_blanks(&document->source, rest.start)});
                indent = MIN(code_column(blanks.start, blanks.end) + HANGING_COLUMNS, columns / 2);
            }
            rest.start = end;
        }
    }
}

int rows_index_at(const Rows *rows, int place)
{
    int low = 0;
    for (int high = rows->all.count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (rows->all.items[middle].bytes.start <= place)
            low = middle;
        else
            high = middle;
    }
    return low;
}

double rows_column_at(const Rows *rows, const Document *document, int place)
{
    const TextRow *row = &rows->all.items[rows_index_at(rows, place)];
    int letters = code_column(document->source.text + row->bytes.start, document->source.text + place);
    return row->indent + letters + (double)rows_leads_in(rows, row->bytes.start, place + 1) / rows->cell;
}

int rows_place_at(const Rows *rows, const Document *document, int index, double column)
{
    if (index < 0 || index >= rows->all.count)
        return index < 0 ? 0 : document_size(document);
    const TextRow *row = &rows->all.items[index];
    const char *text = document->source.text;
    bool goes_on = index + 1 < rows->all.count && row[1].line == row->line;
    int last = goes_on ? place_before(&document->source, row->bytes.end) : row->bytes.end;
    int place = row->bytes.start;
    for (int before = 0, after = 0; place < last; before = after) {
        int next = place_after(&document->source, place);
        for (const char *at = text + place; at < text + next;)
            after = code_next_column(after, &at, text + next);
        double pictures = (double)rows_leads_in(rows, row->bytes.start, next) / rows->cell;
        if (column - row->indent - pictures < (before + after) / 2.0)
            break;
        place = next;
    }
    return place;
}

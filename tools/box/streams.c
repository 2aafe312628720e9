/* stdio.h for a boxed program. What it prints is kept for the window or dropped, what it reads is what was typed for
 * it, and it opens no file unless it is trusted to.
 *
 * A format is taken apart here, and never handed to the host: that formats one number at a time, by a format of ours.
 */
#include "tools/box/parts.h"

#include <math.h>
#include <stdlib.h>

/* A FILE * is one of these, or the place in the Box's files after them, in an object that cannot be. */
enum { INPUT, OUTPUT, ERRORS, FIRST_FILE };
static const Pointer STREAM_TAG = 1ULL << TAG_SHIFT;

enum {
    INSTRUCTIONS_A_CONVERSION = 40,
    INSTRUCTIONS_A_BYTE = 2,
    MOST_WIDTH = 1 << 28,
    MOST_DIGITS = 1100,
    LONGEST_NUMBER = 512
};

static int stream_of(Box *box, Pointer file)
{
    Pointer stream = file - STREAM_TAG;
    if (!file)
        box_fail_at(box, CAUSE_NULL, 0);
    if (stream >= FIRST_FILE + MOST_FILES || (stream >= FIRST_FILE && !box->files[stream - FIRST_FILE]))
        box_fail_at(box, CAUSE_FILE, 0);
    return (int)stream;
}

/* NULL for the three that are no files. */
static FILE *file_of(const Box *box, int stream)
{
    return stream >= FIRST_FILE ? box->files[stream - FIRST_FILE] : NULL;
}

HOST(karel_stream)
{
    return STREAM_TAG + (uint32_t)NEXT % FIRST_FILE;
}

/* Writing. */

static void write_to(Box *box, int stream, const void *bytes, size_t size)
{
    char *printed = box->program->console->printed;
    int *count = &box->machine->run.progress.printed;
    box_charge(box, INSTRUCTIONS_A_BYTE * size);
    if (file_of(box, stream)) {
        fwrite(bytes, 1, size, file_of(box, stream));
    } else if (printed && stream != INPUT) {
        size = MIN(size, (size_t)(MOST_PRINTED - *count));
        memcpy(printed + *count, bytes, size);
        *count += (int)size;
    }
}

static uint64_t write_byte(Box *box, int stream, unsigned char byte)
{
    write_to(box, stream, &byte, 1);
    return byte;
}

static uint64_t write_text(Box *box, int stream, Pointer pointer)
{
    Bytes text = box_text(box, pointer);
    write_to(box, stream, text.start, text.size);
    return text.size;
}

HOST(putchar)
{
    return write_byte(box, OUTPUT, (unsigned char)NEXT);
}

HOST(fputc)
{
    unsigned char byte = (unsigned char)NEXT;
    return write_byte(box, stream_of(box, NEXT), byte);
}

HOST(puts)
{
    uint64_t size = write_text(box, OUTPUT, NEXT);
    write_byte(box, OUTPUT, '\n');
    return size + 1;
}

HOST(fputs)
{
    Pointer text = NEXT;
    write_text(box, stream_of(box, NEXT), text);
    return 1;
}

/* Only fopen ever fails. */
HOST(perror)
{
    static const char CAUSE[] = "the file cannot be opened\n";
    Pointer text = NEXT;
    if (text && write_text(box, ERRORS, text) > 0)
        write_to(box, ERRORS, ": ", 2);
    write_to(box, ERRORS, CAUSE, strlen(CAUSE));
    return 0;
}

static uint64_t product(uint64_t size, uint64_t count)
{
    return count && size > UINT64_MAX / count ? UINT64_MAX : size * count;
}

HOST(fwrite)
{
    Pointer items = NEXT;
    uint64_t size = NEXT;
    uint64_t count = NEXT;
    int stream = stream_of(box, NEXT);
    write_to(box, stream, box_reading(box, items, product(size, count)), size * count);
    return size ? count : 0;
}

/* Formats. */

/* The program may write over its format while that is in use, so its end is known from the start. */
typedef struct {
    const char *at, *end;
} Format;

static Format format_of(Box *box, Pointer pointer)
{
    Bytes text = box_text(box, pointer);
    box_charge(box, text.size);
    return (Format){text.start, text.start + text.size};
}

static int peek(const Format *format)
{
    return format->at < format->end ? (unsigned char)*format->at : 0;
}

static bool take(Format *format, int wanted)
{
    bool found = peek(format) == wanted;
    format->at += found;
    return found;
}

static int take_any(Format *format)
{
    int found = peek(format);
    format->at += format->at < format->end;
    return found;
}

static bool is_among(int byte, const char *bytes)
{
    return byte > 0 && strchr(bytes, byte);
}

static int take_number(Format *format)
{
    int64_t number = 0;
    while (is_among(peek(format), "0123456789")) {
        number = 10 * number + take_any(format) - '0';
        number = MIN(number, MOST_WIDTH);
    }
    return (int)number;
}

/* Of an integer, in bytes. */
static int take_size(Format *format)
{
    int size = 4;
    while (is_among(peek(format), "hlLjzt"))
        size = take_any(format) == 'h' ? MAX(1, size / 2) : 8;
    return size;
}

/* printf. */

typedef struct {
    Box *box;
    int stream; /* unless it is into memory */
    bool into_memory;
    Pointer memory;
    uint64_t room, count;
} Printing;

typedef struct {
    bool left, zeros, plus, space, other_form;
    int width, precision; /* -1 for none */
    int size, letter;
} Conversion;

static void print(Printing *self, const char *bytes, size_t size)
{
    uint64_t fitting = self->count < self->room ? MIN(size, self->room - self->count) : 0;
    if (self->into_memory) {
        box_charge(self->box, INSTRUCTIONS_A_BYTE * size);
        memmove(box_writing(self->box, self->memory + self->count, fitting), bytes, fitting);
    } else {
        write_to(self->box, self->stream, bytes, size);
    }
    self->count += size;
}

static void print_repeated(Printing *self, char byte, int64_t count)
{
    char bytes[64];
    memset(bytes, byte, sizeof bytes);
    for (; count > 0; count -= (int64_t)sizeof bytes)
        print(self, bytes, MIN((size_t)count, sizeof bytes));
}

/* The zeros come between the prefix and the body. */
static void print_field(Printing *self, const Conversion *how, const char *prefix, int64_t zeros, Bytes body)
{
    int64_t spare = how->width - (int64_t)(strlen(prefix) + body.size) - zeros;
    bool pads_with_zeros = how->zeros && !how->left;
    print_repeated(self, ' ', how->left || pads_with_zeros ? 0 : spare);
    print(self, prefix, strlen(prefix));
    print_repeated(self, '0', zeros + (pads_with_zeros ? MAX(spare, 0) : 0));
    print(self, body.start, body.size);
    print_repeated(self, ' ', how->left ? spare : 0);
}

static const char *sign_of(const Conversion *how, bool is_negative)
{
    if (is_negative)
        return "-";
    if (how->plus)
        return "+";
    return how->space ? " " : "";
}

static void print_integer(Printing *self, Conversion how, uint64_t number)
{
    int unused_bits = 64 - 8 * how.size;
    number = number << unused_bits >> unused_bits;
    const char *prefix = "";
    if (is_among(how.letter, "di")) {
        bool is_negative = number >> (8 * how.size - 1);
        number = is_negative ? -number << unused_bits >> unused_bits : number;
        prefix = sign_of(&how, is_negative);
    } else if (how.other_form && number && is_among(how.letter, "xX")) {
        prefix = how.letter == 'x' ? "0x" : "0X";
    }
    unsigned base = is_among(how.letter, "xX") ? 16 : 10;
    base = how.letter == 'o' ? 8 : base;
    char digits[24];
    int start = sizeof digits;
    for (; number; number /= base)
        digits[--start] = (how.letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[number % base];
    int count = (int)sizeof digits - start;
    int zeros = MAX((how.precision < 0 ? 1 : how.precision) - count, how.other_form && base == 8);
    how.zeros &= how.precision < 0;
    print_field(self, &how, prefix, zeros, (Bytes){digits + start, (size_t)count});
}

/* For %a, in which the systems' libraries differ. Any precision is taken as all that it needs. */
static void write_in_hexadecimal(char *text, size_t room, double number)
{
    int exponent = 0;
    unsigned long long bits = (unsigned long long)ldexp(frexp(number, &exponent), 53);
    int length = snprintf(text, room, "0x%llx.%013llx", bits >> 52, bits & ((1ULL << 52) - 1));
    while (text[length - 1] == '0')
        length--;
    length -= text[length - 1] == '.';
    snprintf(text + length, room - (size_t)length, "p%+d", bits ? exponent - 1 : 0);
}

/* For %#g, from which glibc drops digits where a number rounds up to a power of 10. */
static void write_with_all_digits(char *text, size_t room, double number, int digits)
{
    snprintf(text, room, "%#.*e", digits - 1, number);
    int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (exponent >= -4 && exponent < digits)
        snprintf(text, room, "%#.*f", digits - 1 - exponent, number);
}

static void print_fraction(Printing *self, Conversion how, double number)
{
    char text[MOST_DIGITS + LONGEST_NUMBER];
    int precision = how.precision < 0 ? 6 : MIN(how.precision, MOST_DIGITS);
    double size = fabs(number);
    int letter = how.letter | ('a' - 'A');
    if (!isfinite(size))
        snprintf(text, sizeof text, "%s", isnan(size) ? "nan" : "inf");
    else if (letter == 'a')
        write_in_hexadecimal(text, sizeof text, size);
    else if (letter == 'f')
        snprintf(text, sizeof text, how.other_form ? "%#.*f" : "%.*f", precision, size);
    else if (letter == 'e')
        snprintf(text, sizeof text, how.other_form ? "%#.*e" : "%.*e", precision, size);
    else if (how.other_form)
        write_with_all_digits(text, sizeof text, size, MAX(precision, 1));
    else
        snprintf(text, sizeof text, "%.*g", precision, size);
    for (char *each = text; *each && letter != how.letter; each++)
        *each = (char)(*each >= 'a' ? *each - 'a' + 'A' : *each);
    box_charge(self->box, 200 + 10 * (uint64_t)precision);
    how.zeros &= isfinite(size) != 0;
    print_field(self, &how, sign_of(&how, signbit(number) && !isnan(number)), 0, text_bytes(text));
}

static Conversion take_conversion(Format *format, Arguments *arguments)
{
    Conversion how = {.precision = -1};
    while (is_among(peek(format), "-0+ #")) {
        int flag = take_any(format);
        how.left |= flag == '-';
        how.zeros |= flag == '0';
        how.plus |= flag == '+';
        how.space |= flag == ' ';
        how.other_form |= flag == '#';
    }
    int64_t width = take(format, '*') ? (int32_t)NEXT : take_number(format);
    how.left |= width < 0;
    how.width = (int)MIN(llabs(width), MOST_WIDTH);
    if (take(format, '.'))
        how.precision = take(format, '*') ? (int32_t)NEXT : take_number(format);
    how.size = take_size(format);
    how.letter = take_any(format);
    return how;
}

static void store_number(Box *box, Pointer where, int size, uint64_t number)
{
    memcpy(box_writing(box, where, (uint64_t)size), &number, (size_t)size);
}

/* What is no conversion is printed as it stands. */
static void print_conversion(Printing *self, Format *format, Arguments *arguments)
{
    const char *start = format->at++;
    Conversion how = take_conversion(format, arguments);
    Conversion as_text = {.left = how.left, .width = how.width};
    box_charge(self->box, INSTRUCTIONS_A_CONVERSION);
    if (is_among(how.letter, "diuoxX")) {
        print_integer(self, how, NEXT);
    } else if (is_among(how.letter, "fFeEgGaA")) {
        print_fraction(self, how, as_double(NEXT));
    } else if (how.letter == 'c') {
        print_field(self, &as_text, "", 0, (Bytes){&(char){(char)NEXT}, 1});
    } else if (how.letter == 's') {
        uint64_t most = how.precision < 0 ? UINT64_MAX : (uint64_t)how.precision;
        print_field(self, &as_text, "", 0, box_text_up_to(self->box, NEXT, most));
    } else if (how.letter == 'p') {
        Conversion as_address = {how.left, .other_form = true, how.width, -1, CELL, 'x'};
        print_integer(self, as_address, NEXT);
    } else if (how.letter == 'n') {
        store_number(self->box, NEXT, how.size, self->count);
    } else {
        print(self, start, how.letter == '%' ? 1 : (size_t)(format->at - start));
    }
}

static uint64_t print_formatted(Printing self, Arguments *arguments, bool has_list)
{
    Format format = format_of(self.box, NEXT);
    Arguments listed = {self.box, .list = has_list ? NEXT : 0};
    if (has_list && !listed.list)
        box_fail_at(self.box, CAUSE_NULL, 0);
    while (format.at < format.end) {
        const char *percent = memchr(format.at, '%', (size_t)(format.end - format.at));
        const char *end = percent ? percent : format.end;
        print(&self, format.at, (size_t)(end - format.at));
        format.at = end;
        if (percent)
            print_conversion(&self, &format, has_list ? &listed : arguments);
    }
    return of_int((uint32_t)self.count);
}

/* Where the room is not given, a trial run finds it, so that a buffer that is too small is told all that it lacks. */
static uint64_t print_into(Box *box, Arguments *arguments, bool has_room, bool has_list)
{
    Printing self = {box, .into_memory = true, .memory = NEXT};
    uint64_t room = has_room ? NEXT : UINT64_MAX;
    Arguments again = *arguments;
    uint64_t count = print_formatted(self, arguments, has_list);
    if (room == 0)
        return count;
    self.room = MIN(count, room - 1);
    box_check_room_for_text(box, self.memory, self.room + 1);
    print_formatted(self, &again, has_list);
    *box_writing(box, self.memory + self.room, 1) = '\0';
    return count;
}

HOST(printf)
{
    return print_formatted((Printing){box, .stream = OUTPUT}, arguments, false);
}

HOST(vprintf)
{
    return print_formatted((Printing){box, .stream = OUTPUT}, arguments, true);
}

HOST(fprintf)
{
    return print_formatted((Printing){box, .stream = stream_of(box, NEXT)}, arguments, false);
}

HOST(vfprintf)
{
    return print_formatted((Printing){box, .stream = stream_of(box, NEXT)}, arguments, true);
}

HOST(sprintf)
{
    return print_into(box, arguments, false, false);
}

HOST(snprintf)
{
    return print_into(box, arguments, true, false);
}

HOST(vsnprintf)
{
    return print_into(box, arguments, true, true);
}

/* Reading. A read of the keyboard is a step. If what was typed runs out, it takes nothing, and the run pauses. */

typedef struct {
    Box *box;
    FILE *file;
    bool from_keyboard;
    Bytes text;
    size_t at;
    int unread; /* plus 1 */
    uint64_t count;
    long long instructions_left; /* at the start */
    size_t seen;                 /* bytes, with one that was looked at and left */
} Reading;

static Reading start_reading(Box *box, int stream)
{
    if (stream != INPUT)
        return (Reading){box, .file = file_of(box, stream)};
    const Stream *typed = &box->program->console->typed;
    if (box->program->options.has_keyboard)
        karel_before(box_line(box), KAREL_STATEMENT);
    else
        box->machine->run.progress.missed_keyboard = true;
    box->machine->run.progress.waits_for_input = false;
    return (Reading){box,
                     NULL,
                     true,
                     {typed->text, typed->size},
                     box->state.read,
                     box->state.unread,
                     .instructions_left = box->state.left};
}

/* What is read from the keyboard is shown, a line at a time, as a terminal would have shown it. */
static uint64_t end_reading(const Reading *self, uint64_t result)
{
    Box *box = self->box;
    if (!self->from_keyboard)
        return result;
    box->state.read = (uint32_t)self->at;
    box->state.unread = self->unread;
    if (box->program->options.has_keyboard)
        count_statement(box);
    size_t shown = box->state.shown;
    while (box->state.shown < self->text.size &&
           (box->state.shown < self->seen || (box->state.shown > 0 && self->text.start[box->state.shown - 1] != '\n')))
        box->state.shown++;
    if (box->state.shown > shown)
        write_to(box, OUTPUT, self->text.start + shown, box->state.shown - shown);
    return result;
}

static int look(Reading *self)
{
    Box *box = self->box;
    if (self->file)
        return ungetc(getc(self->file), self->file);
    if (self->unread)
        return self->unread - 1;
    self->seen = self->at + 1;
    if (self->at < self->text.size)
        return (unsigned char)self->text.start[self->at];
    if (self->from_keyboard && box->program->options.has_keyboard && !box->program->console->has_ended) {
        box->state.left = self->instructions_left;
        box->machine->run.progress.waits_for_input = true;
        box->machine->run.progress.kind = KAREL_STATEMENT;
        fuel_pause(box->machine, box_line(box));
    }
    box->state.met_end_of_input |= self->from_keyboard;
    return EOF;
}

static int read_byte(Reading *self)
{
    box_charge(self->box, 2 * INSTRUCTIONS_A_BYTE);
    int byte = look(self);
    self->count += byte != EOF;
    if (self->file)
        getc(self->file);
    else if (self->unread)
        self->unread = 0;
    else
        self->at += byte != EOF;
    return byte;
}

static uint64_t read_one(Box *box, int stream)
{
    Reading reading = start_reading(box, stream);
    int byte = read_byte(&reading);
    return end_reading(&reading, of_int((uint32_t)byte));
}

HOST(getchar)
{
    return read_one(box, INPUT);
}

HOST(fgetc)
{
    return read_one(box, stream_of(box, NEXT));
}

HOST(ungetc)
{
    int byte = (int32_t)NEXT;
    int stream = stream_of(box, NEXT);
    if (file_of(box, stream))
        return of_int((uint32_t)ungetc(byte, file_of(box, stream)));
    if (byte == EOF || stream != INPUT || box->state.unread)
        return of_int((uint32_t)EOF);
    box->state.unread = (unsigned char)byte + 1;
    return (unsigned char)byte;
}

HOST(fgets)
{
    Pointer line = NEXT;
    int room = (int32_t)NEXT;
    Reading reading = start_reading(box, stream_of(box, NEXT));
    int length = 0;
    for (int byte = 0; byte != '\n' && length < room - 1 && look(&reading) != EOF; length++) {
        byte = read_byte(&reading);
        *box_writing(box, line + (uint64_t)length, 1) = (unsigned char)byte;
    }
    bool has_read = length > 0 || room == 1;
    if (has_read) {
        box_check_room_for_text(box, line, (uint64_t)length + 1);
        *box_writing(box, line + (uint64_t)length, 1) = '\0';
    }
    return end_reading(&reading, has_read ? line : 0);
}

HOST(fread)
{
    Pointer items = NEXT;
    uint64_t size = NEXT;
    uint64_t wanted = product(size, NEXT);
    Reading reading = start_reading(box, stream_of(box, NEXT));
    for (uint64_t i = 0; i < wanted && look(&reading) != EOF; i++) {
        int byte = read_byte(&reading);
        *box_writing(box, items + i, 1) = (unsigned char)byte;
    }
    return end_reading(&reading, size ? reading.count / size : 0);
}

/* scanf. */

typedef struct {
    Reading *reading;
    int width; /* that is left */
    char text[LONGEST_NUMBER];
    int length;
} Field;

static const char BLANKS[] = " \t\n\v\f\r", DIGITS[] = "0123456789", HEXADECIMAL[] = "0123456789abcdefABCDEF";

static void skip_blanks(Reading *reading)
{
    while (is_among(look(reading), BLANKS))
        read_byte(reading);
}

static bool accept(Field *field, const char *bytes)
{
    if (field->width == 0 || field->length == LONGEST_NUMBER - 1 || !is_among(look(field->reading), bytes))
        return false;
    field->text[field->length++] = (char)read_byte(field->reading);
    field->width--;
    return true;
}

static bool accept_all(Field *field, const char *bytes)
{
    int before = field->length;
    while (accept(field, bytes))
        continue;
    return field->length > before;
}

static bool scan_integer(Field *field, int letter, uint64_t *number)
{
    int base = is_among(letter, "xXp") ? 16 : 10;
    base = letter == 'o' ? 8 : base;
    accept(field, "+-");
    bool has_zero = accept(field, "0");
    if (has_zero && letter == 'i')
        base = 8;
    if (has_zero && (base == 16 || letter == 'i') && accept(field, "xX"))
        base = 16;
    bool has_digits = base == 8 ? accept_all(field, "01234567") : accept_all(field, base == 16 ? HEXADECIMAL : DIGITS);
    *number = is_among(letter, "di") ? (uint64_t)strtoll(field->text, NULL, base) : strtoull(field->text, NULL, base);
    return has_digits || has_zero;
}

static bool scan_fraction(Field *field, int size, uint64_t *number)
{
    accept(field, "+-");
    bool has_digits = accept_all(field, DIGITS);
    has_digits |= accept(field, ".") && accept_all(field, DIGITS);
    if (has_digits && accept(field, "eE")) {
        accept(field, "+-");
        accept_all(field, DIGITS);
    }
    *number = size == CELL ? of_double(strtod(field->text, NULL)) : of_float(strtof(field->text, NULL));
    return has_digits;
}

/* What %s, %c or %[…] accepts. */
static void take_set(Format *format, int letter, bool set[256])
{
    bool is_negated = letter != '[' || take(format, '^');
    memset(set, is_negated, 256);
    for (const char *blank = BLANKS; letter == 's' && *blank; blank++)
        set[(int)*blank] = false;
    for (bool is_first = true; letter == '[' && peek(format) && (is_first || !take(format, ']')); is_first = false) {
        int first = take_any(format);
        bool is_range = format->end - format->at > 1 && format->at[1] != ']' && take(format, '-');
        for (int last = is_range ? take_any(format) : first; first <= last; first++)
            set[first] = !is_negated;
    }
}

/* It is read once to be measured, so that a buffer that is too small is told all that it lacks. */
static bool scan_text(Field *field, Format *format, int letter, const Pointer *where)
{
    Reading *reading = field->reading;
    bool set[256];
    const char *start = format->at;
    take_set(format, letter, set);
    box_charge(reading->box, INSTRUCTIONS_A_CONVERSION * (uint64_t)(format->at - start)); /* for its ranges */
    const Object *buffer = where ? object_of(reading->box, *where) : NULL;
    uint64_t length = 0;
    for (; length < (uint64_t)field->width && look(reading) != EOF && set[look(reading)]; length++) {
        int byte = read_byte(reading);
        if (buffer && (uint32_t)*where + length < buffer->readable)
            *box_writing(reading->box, *where + length, 1) = (unsigned char)byte;
    }
    if (where && length > 0) {
        box_check_room_for_text(reading->box, *where, length + (letter != 'c'));
        if (letter != 'c')
            *box_writing(reading->box, *where + length, 1) = '\0';
    }
    return length > 0;
}

/* After its %. Returns how many values it stored, or -1 if the input does not fit it. */
static int scan_conversion(Reading *reading, Format *format, Arguments *arguments)
{
    bool stores = !take(format, '*');
    int width = take_number(format);
    int size = take_size(format);
    int letter = take_any(format);
    Field field = {reading, .width = letter == 'c' ? 1 : INT32_MAX};
    field.width = width ? width : field.width;
    box_charge(reading->box, 4 * INSTRUCTIONS_A_CONVERSION);
    if (!is_among(letter, "c[n"))
        skip_blanks(reading);
    if (letter == '%')
        return accept(&field, "%") ? 0 : -1;
    Pointer where = stores ? NEXT : 0;
    if (is_among(letter, "sc["))
        return scan_text(&field, format, letter, stores ? &where : NULL) ? stores : -1;
    uint64_t number = reading->count;
    bool fits = letter == 'n';
    if (is_among(letter, "diuoxXp"))
        fits = scan_integer(&field, letter, &number);
    else if (is_among(letter, "fFeEgG"))
        fits = scan_fraction(&field, size, &number);
    if (fits && stores)
        store_number(reading->box, where, letter == 'p' ? CELL : size, number);
    return fits ? stores && letter != 'n' : -1;
}

static uint64_t scan_formatted(Reading reading, Arguments *arguments)
{
    Format format = format_of(reading.box, NEXT);
    int count = 0;
    int stored = 0;
    for (; stored >= 0 && peek(&format); count += MAX(stored, 0)) {
        int wanted = take_any(&format);
        stored = 0;
        if (is_among(wanted, BLANKS))
            skip_blanks(&reading);
        else if (wanted == '%')
            stored = scan_conversion(&reading, &format, arguments);
        else if (look(&reading) == wanted)
            read_byte(&reading);
        else
            stored = -1;
    }
    bool met_end = stored < 0 && count == 0 && look(&reading) == EOF;
    if (reading.from_keyboard)
        reading.box->machine->run.progress.misread_input = stored < 0 && reading.at < reading.text.size;
    return end_reading(&reading, of_int((uint32_t)(met_end ? EOF : count)));
}

HOST(scanf)
{
    return scan_formatted(start_reading(box, INPUT), arguments);
}

HOST(fscanf)
{
    return scan_formatted(start_reading(box, stream_of(box, NEXT)), arguments);
}

HOST(sscanf)
{
    return scan_formatted((Reading){box, .text = box_text(box, NEXT)}, arguments);
}

void box_type(const Program *program, const char *text)
{
    stream_put(&boxed_of(program)->console->typed, text);
}

void box_end_input(const Program *program)
{
    boxed_of(program)->console->has_ended = true;
}

void box_forget_input(const Program *program)
{
    boxed_of(program)->console->typed.size = 0;
    boxed_of(program)->console->has_ended = false;
}

/* Files. */

HOST(fopen)
{
    const char *path = box_text(box, NEXT).start;
    const char *mode = box_text(box, NEXT).start;
    Progress *progress = &box->machine->run.progress;
    if (!box->program->options.opens_files) {
        const char *note = why_fopen_fails();
        if (!progress->missed_file && box->program->console->printed) {
            long long left = box->state.left; /* The note's length depends on the language. */
            write_to(box, ERRORS, note, strlen(note));
            write_byte(box, ERRORS, '\n');
            box->state.left = left;
        }
        progress->missed_file = true;
        return 0;
    }
    box_charge(box, 10000);
    const char own_mode[] = {*mode, 'b', strchr(mode, '+') ? '+' : '\0', '\0'};
    for (int i = 0; i < MOST_FILES && is_among(*mode, "rwa"); i++)
        if (!box->files[i]) {
            box->files[i] = fopen(path, own_mode);
            return box->files[i] ? STREAM_TAG + FIRST_FILE + (Pointer)i : 0;
        }
    return 0;
}

HOST(fclose)
{
    int stream = stream_of(box, NEXT);
    FILE *file = file_of(box, stream);
    if (!file)
        return 0;
    box->files[stream - FIRST_FILE] = NULL;
    return of_int((uint32_t)fclose(file));
}

HOST(fflush)
{
    Pointer pointer = NEXT;
    FILE *file = pointer ? file_of(box, stream_of(box, pointer)) : NULL;
    return file ? of_int((uint32_t)fflush(file)) : 0;
}

HOST(feof)
{
    int stream = stream_of(box, NEXT);
    return file_of(box, stream) ? feof(file_of(box, stream)) != 0 : stream == INPUT && box->state.met_end_of_input;
}

/* clang-format off */
const HostFunction box_streams[] = {
    HOST_ROW(karel_stream) HOST_ROW(putchar) HOST_ROW(fputc) {"putc", host_fputc}, HOST_ROW(puts) HOST_ROW(fputs)
    HOST_ROW(perror) HOST_ROW(fwrite)
    HOST_ROW(printf) HOST_ROW(vprintf) HOST_ROW(fprintf) HOST_ROW(vfprintf) HOST_ROW(sprintf) HOST_ROW(snprintf)
    HOST_ROW(vsnprintf)
    HOST_ROW(getchar) HOST_ROW(fgetc) {"getc", host_fgetc}, HOST_ROW(ungetc) HOST_ROW(fgets) HOST_ROW(fread)
    HOST_ROW(scanf) HOST_ROW(fscanf) HOST_ROW(sscanf)
    HOST_ROW(fopen) HOST_ROW(fclose) HOST_ROW(fflush) HOST_ROW(feof)
    {0},
};
/* clang-format on */

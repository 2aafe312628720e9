"""Made-up programs in the C that beginners write. Each prints a lot, and does nothing that C leaves open."""

import random
from collections.abc import Callable

INTEGERS = ["int", "int", "unsigned", "long", "unsigned long", "short", "unsigned short", "char", "unsigned char"]
NUMBERS = [*INTEGERS, "double", "float", "_Bool"]
CONSTANTS = ["0", "1", "2", "7", "100", "255", "40000", "2147483647", "4000000000U", "5000000000L", "'a'"]
FORMATS = ["%d", "%5d|", "%-6d|", "%+05d", "%u", "%#x", "%08X", "%#o", "%.3d", "% d", "%hhd", "%hu"]
FRACTION_FORMATS = ["%f", "%.2f", "%10.3e", "%g", "%-9.0f|", "%+08.2f", "%.3G"]
MATHS = "sin cos tan atan exp sqrt log log2 log10 cbrt floor ceil round trunc".split()

START = """#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int order(const void *a, const void *b) { return *(const int *)a % 10 - *(const int *)b % 10; }
static double tame(double x) { return fabs(x) < 100 ? x : 0.5; }
"""


class Function:
    """One exercise, with its own struct, globals and recursive helper."""

    def __init__(self, chance: random.Random, number: int) -> None:
        self.chance, self.name = chance, f"f{number}"
        self.fields = [chance.choice(NUMBERS) for _ in range(chance.randint(1, 5))]
        self.types = [chance.choice(INTEGERS) for _ in range(4)]

    def place(self) -> str:
        """Of an integer."""
        return self.chance.choice(
            ["v0", "v1", "v2", "v3", "row[i % 5]", "grid[i % 3][2]", "*p", "heap[i]", f"{self.name}_total", "s.bits"]
        )

    def integer(self, depth: int = 3) -> str:
        pick = self.chance.choice
        if depth == 0:
            return pick([self.place(), self.place(), pick(CONSTANTS), "text[i % 3]"])
        a, b = self.integer(depth - 1), self.integer(self.chance.randrange(depth))
        return pick(
            [
                f"({a} {pick('+-*&|^')} {b})",
                f"({a} {pick('+-*')} {b})",
                f"({a} {pick(['<', '<=', '==', '!=', '>', '>=', '&&', '||'])} {b})",
                f"({a} {pick('/%')} (({b} & 15) + 1))",
                f"({a} {pick(['<<', '>>'])} ({b} & 7))",
                f"({pick('-~!')}{a})",
                f"(({pick(INTEGERS)}){a})",
                f"({self.integer(0)} ? {a} : {b})",
                f"(int)tame({self.fraction(depth - 1)})",
                f"({self.fraction(depth - 1)} {pick(['<', '>=', '!='])} {self.fraction(0)})",
            ]
        )

    def fraction(self, depth: int = 2) -> str:
        pick = self.chance.choice
        if depth == 0:
            return pick(["x", "y", "0.1", "2.5f", f"(double)s.m{self.chance.randrange(len(self.fields))}"])
        a, b = self.fraction(depth - 1), self.fraction(0)
        whole = f"({pick(['float', 'double'])}){self.integer(depth - 1)}"
        return pick([f"({a} {pick('+-*')} {b})", f"({a} / (fabs({b}) + 1))", f"({a} + {whole})"])

    def statement(self, depth: int = 2) -> str:
        pick, name = self.chance.choice, self.name
        field = f"m{self.chance.randrange(len(self.fields))}"
        simple: list[Callable[[], str]] = [
            lambda: f"{self.place()} {pick(['=', '+=', '-=', '*=', '^='])} {self.integer()};",
            lambda: f"({self.place()}){pick(['++', '--'])};",
            lambda: f"{pick('xy')} = tame({self.fraction()});",
            lambda: f"s.{field} = {self.integer(1)} & 63; t = {name}_deeper(s, i % 4, {self.fraction(0)}); s = t;",
            lambda: f'printf("{pick(FORMATS)} %ld\\n", (int){self.integer()}, (long){self.integer()});',
            lambda: f'printf("{pick(FRACTION_FORMATS)}\\n", tame({self.fraction()}) + 1000);',
            lambda: f'printf("%.13g %.13g\\n", {pick(MATHS)}(fabs(x) + 0.1), {pick(["pow", "atan2", "hypot", "fmod"])}(3.5, y + 200));',
            lambda: f'printf("%.13g\\n", {pick(["asin", "acos"])}(x / 100));',
            lambda: f'snprintf(text, 12, "ab %d", (int){self.integer(1)}); strcat(text, " Z"); puts(text);',
            lambda: 'text[0] = toupper(text[1]); printf("%-8.4s|%zu %d\\n", text, strlen(text), strcmp(text, "B") > 0);',
            lambda: 'k = 0; printf("%d ", sscanf(text, "%*s %d", &k)); printf("%d %d\\n", k, rand() % 100);',
            lambda: 'qsort(heap, 8, sizeof *heap, order); printf("%d %d\\n", heap[0], heap[5]);',
        ]
        if depth == 0 or self.chance.random() < 0.6:
            return pick(simple)()
        a, b = self.statement(depth - 1), self.statement(depth - 1)
        return pick(
            [
                f"if ({self.integer(2)}) {{ {a} }} else {{ {b} }}",
                f"for (int i = 0; i < 8; i++) {{ {a} if ({self.integer(1)} & 1) {pick(['continue', 'break'])}; {b} }}",
                f"{{ int n = 3; do {{ {a} }} while (--n); }}",
                f"switch ({self.integer(1)} & 3) {{ case 0: {a} case 1: {b} break; default: v0++; }}",
            ]
        )

    def text(self) -> str:
        name = self.name
        members = "".join(f"{kind} m{i}; " for i, kind in enumerate(self.fields))
        variables = "".join(f"{kind} v{i} = {self.chance.choice(CONSTANTS)}; " for i, kind in enumerate(self.types))
        body = "\n    ".join(self.statement() for _ in range(14))
        return f"""
typedef struct {{ {members}int bits : 5; }} {name}_t;
{self.types[0]} {name}_total = 3;
static {name}_t {name}_deeper({name}_t s, int n, float step) {{
    s.m0 = !s.m0 + (step > 1);
    return n ? {name}_deeper(s, n - 1, step / 2) : s;
}}
static void {name}(void) {{
    {variables}{self.types[1]} row[5] = {{1, 2}}, grid[3][3] = {{{{1}}, {{2, 3, 4}}}}, *p = row + 2;
    int i = 1, k, *heap = calloc(8, sizeof(int)); double x = 1.5; float y = -2; char text[20] = "karel";
    {name}_t s = {{1}}, t;
    {body}
    printf("%ld %ld %ld %d\\n", (long)v0, (long)v3, (long)*p, s.bits);
    free(heap);
}}
"""


def beginners_program(seed: int, functions: int) -> str:
    chance = random.Random(seed)
    texts = "".join(Function(chance, number).text() for number in range(functions))
    return START + texts + "void karel_main(void) {\n" + "".join(f"f{n}();\n" for n in range(functions)) + "}\n"

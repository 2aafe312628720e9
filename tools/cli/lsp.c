/* karelc lsp */
#include "tools/lsp/lsp.h"
#include "tools/cli/commands.h"

int command_lsp(int argc, char **argv, Diagnostics *diagnostics)
{
    /* Many clients pass this, and there is no other way to talk. */
    static const Option lsp_options[] = {{.name = "stdio", .kind = OPTION_FLAG}, {0}};
    bool stdio = true;
    Arguments arguments = options_parse(argc, argv, 2, (OptionGroup[]){{lsp_options, &stdio}, {0}}, diagnostics);
    options_refuse_extra(&arguments, 0, diagnostics);
    const char *usage = _("Usage: karelc lsp [--stdio]\n"
                          "A language server for Karel and Robotín, on standard input and output.\n"
                          "Your editor starts it: see editors.md in the manual.\n");
    int status = arguments_answer(&arguments, usage, &default_run_options, diagnostics);
    if (status >= 0)
        return status;
    return lsp_serve(stdin, stdout) ? STATUS_SUCCESS : STATUS_FAILURE;
}

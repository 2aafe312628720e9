#include "tools/os/spawn.h"

#include "runtime/os/windows/win32.h"

#include <stdlib.h>

enum { TICKS_A_SECOND = 10000000 };

static LONG WINAPI end_quietly(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    TerminateProcess(GetCurrentProcess(), 1);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* With its handle closed, nothing in the process can loosen the job again. */
static void join_job(size_t bytes, int seconds)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        {.PerProcessUserTimeLimit.QuadPart = (LONGLONG)seconds * TICKS_A_SECOND,
         .LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                       JOB_OBJECT_LIMIT_ACTIVE_PROCESS | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
         .ActiveProcessLimit = 1},
        .ProcessMemoryLimit = bytes};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    JOBOBJECT_BASIC_UI_RESTRICTIONS desktop = {JOB_OBJECT_UILIMIT_ALL};
    SetInformationJobObject(job, JobObjectBasicUIRestrictions, &desktop, sizeof desktop);
    AssignProcessToJobObject(job, GetCurrentProcess());
    CloseHandle(job);
}

/* A process can lower its integrity, and never raise it. At the lowest, it can change nothing of the user's. */
static void weaken_token(void)
{
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY | TOKEN_ADJUST_PRIVILEGES | TOKEN_ADJUST_DEFAULT, &token))
        return;
    union {
        TOKEN_PRIVILEGES list;
        char room[4096];
    } privileges;
    if (GetTokenInformation(token, TokenPrivileges, &privileges, sizeof privileges, &(DWORD){0})) {
        LUID_AND_ATTRIBUTES *each = privileges.list.Privileges;
        for (DWORD i = 0; i < privileges.list.PrivilegeCount; i++)
            each[i].Attributes = SE_PRIVILEGE_REMOVED;
        AdjustTokenPrivileges(token, FALSE, &privileges.list, 0, NULL, NULL);
    }
    SID untrusted = {SID_REVISION, 1, {SECURITY_MANDATORY_LABEL_AUTHORITY}, {SECURITY_MANDATORY_UNTRUSTED_RID}};
    TOKEN_MANDATORY_LABEL label = {{&untrusted, SE_GROUP_INTEGRITY}};
    SetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label + sizeof untrusted);
    CloseHandle(token);
}

static void forbid_new_code(void)
{
    PROCESS_MITIGATION_DYNAMIC_CODE_POLICY code = {.ProhibitDynamicCode = 1};
    SetProcessMitigationPolicy(ProcessDynamicCodePolicy, &code, sizeof code);
    PROCESS_MITIGATION_EXTENSION_POINT_DISABLE_POLICY extensions = {.DisableExtensionPoints = 1};
    SetProcessMitigationPolicy(ProcessExtensionPointDisablePolicy, &extensions, sizeof extensions);
    PROCESS_MITIGATION_BINARY_SIGNATURE_POLICY libraries = {.MicrosoftSignedOnly = 1};
    SetProcessMitigationPolicy(ProcessSignaturePolicy, &libraries, sizeof libraries);
}

void confine_this_process(const Channel *parent, size_t bytes, int seconds)
{
    (void)parent;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    fclose(stdin);
    fclose(stderr);
    join_job(bytes, seconds);
    forbid_new_code();
    weaken_token();
}

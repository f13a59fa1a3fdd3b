#include "host/process.h"

#include "base/memory.h"
#include "base/text.h"
#include "host/guard.h"

#include <errno.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <unistd.h>

struct process *process;

static void read_arguments(void) {
    enum { COMMAND_LINE_MAX = 1024 * 1024 };
    char *words = memory_take(COMMAND_LINE_MAX);
    if (!words)
        return;
    size_t size = descriptor_read_file("/proc/self/cmdline", words, COMMAND_LINE_MAX);
    for (const char *word = words;
         word < words + size && process->argument_count < PROCESS_ARGUMENTS_MAX;
         word += strlen(word) + 1)
        text_copy(process->arguments[process->argument_count++], sizeof *process->arguments, word);
    memory_return(words, COMMAND_LINE_MAX);
}

static void read_machine(void) {
    struct sysinfo memory;
    cpu_set_t cpus;
    process->page_bytes = (figure)getpagesize();
    process->physical_bytes = sysinfo(&memory) == 0 ? memory.totalram * memory.mem_unit : UNKNOWN;
    process->cpu_count =
        sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (figure)CPU_COUNT(&cpus) : UNKNOWN;
    process->limits = memory_limits_in_force();
    uname(&process->system);
}

bool process_start(void) {
    process = memory_take(sizeof *process);
    if (!process)
        return false;
    process_forked();
    process->launch_ns = process->start_ns;
    process->launch_epoch_ns = clock_epoch_ns(process->launch_ns);
    struct stat status;
    process->standard_output = descriptor_note(STDOUT_FILENO, &status);
    process->standard_error = descriptor_note(STDERR_FILENO, &status);
    text_copy(process->program, sizeof process->program, program_invocation_short_name);
    if (readlink("/proc/self/exe", process->executable, sizeof process->executable - 1) < 0)
        text_copy(process->executable, sizeof process->executable, program_invocation_name);
    if (!getcwd(process->folder, sizeof process->folder))
        process->folder[0] = '\0';
    read_arguments();
    read_machine();
    zone_load(&process->zone);
    return true;
}

void process_forked(void) {
    process->pid = getpid();
    process->parent = getppid();
    process->incarnation = guard_incarnation();
    process->start_ns = clock_ns();
}

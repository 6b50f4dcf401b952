// Records branch stacks on x86-64 Linux where the processor does not, as in most virtual machines.
// It stops a program at random moments, and single-steps it through 32 taken branches. The output
// is what `perf script -F ip,brstack` prints, for llvm-profgen. Build the program with -no-pie.
// Usage: step-branches [--stacks] MEAN_MICROSECONDS OUTPUT PROGRAM [ARGUMENT...]
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEPTH = 32, MOST_FRAMES = 64 };
enum Transfer { NONE, JUMP, CALL_OR_RETURN };

static pid_t child;

static uint64_t peek(uint64_t address) { return ptrace(PTRACE_PEEKDATA, child, address, 0); }

// Resumes the child until its next stop, and ends with it.
static void resume(int request, bool interrupts, int microseconds) {
  int status;
  ptrace(request, child, 0, 0);
  if (interrupts) {
    usleep(microseconds);
    kill(child, SIGSTOP);
  }
  waitpid(child, &status, 0);
  if (!WIFSTOPPED(status)) exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
  if (WSTOPSIG(status) != SIGSTOP && WSTOPSIG(status) != SIGTRAP) {
    fprintf(stderr, "the program got signal %d\n", WSTOPSIG(status));
    kill(child, SIGKILL);
    exit(1);
  }
}

// What the instruction at `from` did, given that `to` ran next.
static enum Transfer transfer(uint64_t from, uint64_t to) {
  uint64_t code = peek(from), length = 0;
  for (uint8_t byte; byte = code, byte == 0xf2 || byte == 0xf3 || byte == 0x3e || byte >> 4 == 4; length++) code >>= 8;
  uint8_t opcode = code, next = code >> 8, operation = next >> 3 & 7;
  if (opcode >> 4 == 7) return to == from + length + 2 ? NONE : JUMP;
  if (opcode == 0x0f && next >> 4 == 8) return to == from + length + 6 ? NONE : JUMP;
  if (opcode == 0xeb || opcode == 0xe9 || (opcode == 0xff && operation == 4)) return JUMP;
  return opcode == 0xe8 || opcode == 0xc3 || (opcode == 0xff && operation == 2) ? CALL_OR_RETURN : NONE;
}

static void sample(FILE *output, bool has_stacks) {
  struct user_regs_struct registers;
  uint64_t branches[DEPTH][2], taken = 0;
  ptrace(PTRACE_GETREGS, child, 0, &registers);
  // Just after a call, the frame pointer is still the caller's.
  for (enum Transfer last = NONE; taken < DEPTH || (has_stacks && last != JUMP);) {
    uint64_t from = registers.rip;
    resume(PTRACE_SINGLESTEP, false, 0);
    ptrace(PTRACE_GETREGS, child, 0, &registers);
    if ((last = transfer(from, registers.rip)) != NONE) {
      branches[taken % DEPTH][0] = from;
      branches[taken++ % DEPTH][1] = registers.rip;
    }
  }
  fprintf(output, has_stacks ? "\t%llx\n" : "  %llx", registers.rip);
  uint64_t frame = registers.rbp;
  for (int depth = 0; has_stacks && depth < MOST_FRAMES && frame >= registers.rsp && frame >> 47 == 0; depth++) {
    fprintf(output, "\t%lx\n", peek(frame + 8));
    frame = peek(frame);
  }
  for (int back = 1; back <= DEPTH; back++) {
    uint64_t *branch = branches[(taken - back) % DEPTH];
    fprintf(output, " 0x%lx/0x%lx/P/-/-/0 ", branch[0], branch[1]);
  }
  fputs(has_stacks ? "\n\n" : "\n", output);
}

int main(int count, char **arguments) {
  bool has_stacks = count > 1 && strcmp(arguments[1], "--stacks") == 0;
  arguments += has_stacks;
  FILE *output = count - has_stacks > 3 && atoi(arguments[1]) > 0 ? fopen(arguments[2], "we") : NULL;
  if (!output) {
    fputs("Usage: step-branches [--stacks] MEAN_MICROSECONDS OUTPUT PROGRAM [ARGUMENT...]\n", stderr);
    return 2;
  }
  if ((child = fork()) == 0) {
    ptrace(PTRACE_TRACEME, 0, 0, 0);
    execvp(arguments[3], arguments + 3);
    _exit(127);
  }
  waitpid(child, NULL, 0);
  prctl(PR_SET_TIMERSLACK, 1);
  for (;;) {
    resume(PTRACE_CONT, true, rand() % (2 * atoi(arguments[1])));
    sample(output, has_stacks);
  }
}

// A stack machine runs two programs. One divides and compares, the other shifts and masks, so each
// root lights up its own arms of the switch in execute.
#include <stdint.h>
#include <stdio.h>

// Keeps a small function a call of its own, and so a context of its own.
#define NOINLINE __attribute__((noinline))

enum Opcode {
  HALT, NOP, BREAKPOINT, PUSH, ZERO, ONE, TWO, DUP, DROP, SWAP, LOAD, STORE, INCREMENT,
  ADD, SUB, MUL, DIV, MOD, AND, OR, XOR, SHL, SHR, NOT, EQ, NE, LT, LE, JUMP, JUMP_IF, JUMP_UNLESS,
};
enum { STACK_SIZE = 16, VARIABLES = 4 };
enum { LIMIT, RESULT, N, SCRATCH }; // The programs' variables.

typedef struct { uint8_t opcode, operand; } Instruction;
typedef struct { uint32_t stack[STACK_SIZE], variables[VARIABLES]; } Machine;

NOINLINE int trap(const char *reason, int pc) {
  fprintf(stderr, "trap at %d: %s\n", pc, reason);
  return -1;
}

NOINLINE uint32_t compare(int opcode, uint32_t a, uint32_t b) {
  if (opcode == EQ || opcode == NE)
    return (a == b) == (opcode == EQ);
  return opcode == LT ? a < b : a <= b;
}

NOINLINE uint32_t divide(int opcode, uint32_t a, uint32_t b) { return opcode == DIV ? a / b : a % b; }

NOINLINE int execute(Machine *machine, const Instruction *code) {
  uint32_t *top = machine->stack, *variables = machine->variables;
  for (int pc = 0;;) {
    if (top == &machine->stack[STACK_SIZE - 1])
      return trap("stack overflow", pc);
    int opcode = code[pc].opcode, operand = code[pc].operand;
    pc++;
    switch (opcode) { // Each root has its own hot arms.
    case HALT: return 0;
    case NOP: case BREAKPOINT: break;
    case PUSH: *++top = operand; break;
    case ZERO: case ONE: case TWO: *++top = opcode - ZERO; break;
    case DUP: top[1] = top[0]; top++; break;
    case DROP: top--; break;
    case SWAP: { uint32_t below = top[-1]; top[-1] = top[0]; top[0] = below; break; }
    case LOAD: *++top = variables[operand]; break;
    case STORE: variables[operand] = *top--; break;
    case INCREMENT: variables[operand]++; break;
    case ADD: top--; top[0] += top[1]; break;
    case SUB: top--; top[0] -= top[1]; break;
    case MUL: top--; top[0] *= top[1]; break;
    case DIV: case MOD:
      if (*top-- == 0)
        return trap("division by zero", pc);
      top[0] = divide(opcode, top[0], top[1]);
      break;
    case AND: top--; top[0] &= top[1]; break;
    case OR: top--; top[0] |= top[1]; break;
    case XOR: top--; top[0] ^= top[1]; break;
    case SHL: top[0] <<= operand; break;
    case SHR: top[0] >>= operand; break;
    case NOT: top[0] = ~top[0]; break;
    case EQ: case NE: case LT: case LE: top--; top[0] = compare(opcode, top[0], top[1]); break;
    case JUMP: pc = operand; break;
    case JUMP_IF: if (*top--) pc = operand; break;
    case JUMP_UNLESS: if (!*top--) pc = operand; break;
    default: return trap("unknown opcode", pc);
    }
  }
}

NOINLINE int check_program(const Instruction *code, int length) {
  for (int pc = 0; pc < length; pc++) {
    if (code[pc].opcode >= JUMP && code[pc].operand >= length)
      return trap("jump out of the program", pc);
    if (code[pc].opcode >= LOAD && code[pc].opcode <= INCREMENT && code[pc].operand >= VARIABLES)
      return trap("no such variable", pc);
  }
  return 0;
}

NOINLINE int64_t run_program(const Instruction *code, int length, uint32_t limit) {
  Machine machine = {.variables[LIMIT] = limit};
  if (check_program(code, length) < 0 || execute(&machine, code) < 0)
    return -1;
  return machine.variables[RESULT];
}

// The two roots. A designator such as [4] marks the target of a jump.

NOINLINE int64_t count_primes(uint32_t limit) {
  static const Instruction code[] = {
    {TWO}, {STORE, N},
    [2] = {TWO}, {STORE, SCRATCH},
    [4] = {LOAD, SCRATCH}, {DUP}, {MUL}, {LOAD, N}, {LE}, {JUMP_UNLESS, 16},
    {LOAD, N}, {LOAD, SCRATCH}, {MOD}, {JUMP_UNLESS, 17},
    {INCREMENT, SCRATCH}, {JUMP, 4},
    [16] = {INCREMENT, RESULT},
    [17] = {INCREMENT, N}, {LOAD, N}, {LOAD, LIMIT}, {LT}, {JUMP_IF, 2},
    {HALT},
  };
  return run_program(code, sizeof code / sizeof *code, limit);
}

// Draws bytes from a xorshift generator and adds them up.
NOINLINE int64_t sum_random_bytes(uint32_t count) {
  static const Instruction code[] = {
    {ONE},
    [1] = {DUP}, {SHL, 13}, {XOR}, {DUP}, {SHR, 17}, {XOR}, {DUP}, {SHL, 5}, {XOR},
    {DUP}, {PUSH, 255}, {AND}, {LOAD, RESULT}, {ADD}, {STORE, RESULT},
    {LOAD, LIMIT}, {ONE}, {SUB}, {DUP}, {STORE, LIMIT}, {JUMP_IF, 1},
    {DROP}, {HALT},
  };
  return run_program(code, sizeof code / sizeof *code, count);
}

int main(void) {
  int64_t primes = count_primes(10000), sum = sum_random_bytes(60000);
  if (primes < 0 || sum < 0)
    return 1;
  printf("primes below 10000: %d, sum of 60000 random bytes: %d\n", (int)primes, (int)sum);
  return 0;
}

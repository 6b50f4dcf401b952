// `irheat cc` links this into classic builds, so that work before a fork counts once. LLVM's runtime
// would let the parent and each child write it.
//
// Before a fork, the counts move into a pool that the processes share, and the child starts from
// zero. A process empties the pool into its own counters just before it writes them. So it does not
// matter which one goes on: a daemon's parent, for one, writes no profile.
//
// Each shared library has its own runtime, and so its own copy of this file.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

// Only the compiler's own headers are used, as a link need not be told where a target's are.
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

int atexit(void (*handler)(void));
int pthread_atfork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
void *mmap(void *address, size_t size, int access, int flags, int file, long offset);
int munmap(void *address, size_t size);

#define READ_AND_WRITE 3
#ifdef __mips__
#define SHARED_AND_ANONYMOUS 0x801
#else
#define SHARED_AND_ANONYMOUS 0x21
#endif

// LLVM's ValueProfNode: how often one call had one target, or one size.
struct value_node {
  uint64_t value;
  uint64_t count;
  struct value_node *next;
};

uint64_t *__llvm_profile_begin_counters(void);
uint64_t *__llvm_profile_end_counters(void);
struct value_node *__llvm_profile_begin_vnodes(void);
struct value_node *__llvm_profile_end_vnodes(void);
uint64_t __llvm_profile_get_version(void);
int __llvm_profile_is_continuous_mode_enabled(void);
void __llvm_profile_initialize(void);
void __llvm_profile_reset_counters(void);

// With these flags in the version, some counters hold bytes or times, which cannot be added.
#define BYTE_COVERAGE (1ULL << 60)
#define TEMPORAL (1ULL << 63)

struct pool {
  // The nodes that were in use at the first fork. Later ones differ from process to process.
  size_t node_count;
  // A count for each counter, and then a value and a count for each node.
  uint64_t words[];
};

static struct pool *pool;
// Writing a profile adds the file's counts to the counters, and those must not be handed on.
static int has_written;

static size_t counter_count(void) {
  return __llvm_profile_end_counters() - __llvm_profile_begin_counters();
}

static void open_pool(void) {
  struct value_node *nodes = __llvm_profile_begin_vnodes();
  // The linker may pad the section, so its size need not be that of whole nodes.
  size_t node_count = ((char *)__llvm_profile_end_vnodes() - (char *)nodes) / sizeof *nodes;
  while (node_count > 0 && nodes[node_count - 1].count == 0)
    --node_count;
  size_t size = sizeof *pool + (counter_count() + 2 * node_count) * sizeof(uint64_t);
  struct pool *mapped = mmap(0, size, READ_AND_WRITE, SHARED_AND_ANONYMOUS, -1, 0);
  if (mapped == (void *)-1)
    return;
  mapped->node_count = node_count;
  for (size_t index = 0; index < node_count; ++index)
    mapped->words[counter_count() + 2 * index] = nodes[index].value;
  // Another thread may be forking too.
  if (!__sync_bool_compare_and_swap(&pool, 0, mapped))
    munmap(mapped, size);
}

enum direction { INTO_POOL, OUT_OF_POOL };

// Other threads and processes go on counting meanwhile, and lose nothing.
static void move(enum direction direction, uint64_t *own, uint64_t *pooled) {
  uint64_t *from = direction == INTO_POOL ? own : pooled;
  uint64_t *to = direction == INTO_POOL ? pooled : own;
  if (__atomic_load_n(from, __ATOMIC_RELAXED) != 0)
    __atomic_fetch_add(to, __atomic_exchange_n(from, 0, __ATOMIC_RELAXED), __ATOMIC_RELAXED);
}

static void move_all(enum direction direction) {
  if (!pool || has_written)
    return;
  uint64_t *counters = __llvm_profile_begin_counters(), *word = pool->words;
  for (size_t index = 0, count = counter_count(); index < count; ++index)
    move(direction, &counters[index], word++);
  struct value_node *nodes = __llvm_profile_begin_vnodes();
  // A call with too many targets gives a node to another.
  for (size_t index = 0; index < pool->node_count; ++index, word += 2)
    if (nodes[index].value == word[0])
      move(direction, &nodes[index].count, &word[1]);
}

static void hand_over(void) { move_all(INTO_POOL); }

static void before_fork(void) {
  if (!pool && !(__llvm_profile_get_version() & (BYTE_COVERAGE | TEMPORAL)))
    open_pool();
  hand_over();
}

static void in_child(void) {
  __llvm_profile_reset_counters();
  has_written = 0;
}

static void before_writing(void) {
  move_all(OUT_OF_POOL);
  has_written = 1;
}

// The `hand_over` of the program and of each library. The dynamic linker makes all copies one.
#define MOST_MODULES 256
__attribute__((weak, visibility("default"))) void (*__irheat_hand_overs[MOST_MODULES])(void);

static void replace_hand_over(void (*old)(void), void (*new)(void)) {
  for (int index = 0; index < MOST_MODULES; ++index)
    if (__sync_bool_compare_and_swap(&__irheat_hand_overs[index], old, new))
      return;
}

static void finish(void) {
  replace_hand_over(hand_over, 0);
  before_writing();
}

// The earliest priority open to programs. Handlers run at exit in reverse order, so the program's
// destructors come first, then `finish`, and then the runtime's writer.
__attribute__((constructor(101))) static void start(void) {
  __llvm_profile_initialize();
  // In this mode the counters are the file itself, which the processes share already.
  if (__llvm_profile_is_continuous_mode_enabled())
    return;
  replace_hand_over(0, hand_over);
  atexit(finish);
  pthread_atfork(before_fork, 0, in_child);
}

// The linker's --wrap sends calls here. A process that ends in one of these ways writes no profile,
// so it leaves its counts to one that does. This takes no lock, so it is safe in a signal handler.
static void hand_all_over(void) {
  for (int index = 0; index < MOST_MODULES; ++index) {
    void (*each)(void) = __atomic_load_n(&__irheat_hand_overs[index], __ATOMIC_RELAXED);
    if (each)
      each();
  }
}

// Weak, as the program's tests may wrap the same function.
#define WRAPPER __attribute__((weak, visibility("protected")))

#define WRAP(first, type, name, parameters, arguments)                                            \
  type __real_##name parameters;                                                                  \
  WRAPPER type __wrap_##name parameters {                                                         \
    first();                                                                                      \
    return __real_##name arguments;                                                               \
  }

typedef char *const *strings;

WRAP(before_writing, int, __llvm_profile_dump, (void), ())
WRAP(before_writing, int, __llvm_profile_write_file, (void), ())
WRAP(hand_all_over, void, _exit, (int status), (status))
WRAP(hand_all_over, void, _Exit, (int status), (status))
WRAP(hand_all_over, int, execv, (const char *file, strings words), (file, words))
WRAP(hand_all_over, int, execvp, (const char *file, strings words), (file, words))
WRAP(hand_all_over, int, execve, (const char *file, strings words, strings env), (file, words, env))

// Variable arguments cannot be passed on, so they are gathered for the function that takes an array.
#define WRAP_LIST(name, call)                                                                     \
  WRAPPER int __wrap_##name(const char *file, char *first, ...) {                                 \
    va_list rest;                                                                                 \
    size_t count = 1;                                                                             \
    va_start(rest, first);                                                                        \
    for (char *word = first; word; word = va_arg(rest, char *))                                   \
      ++count;                                                                                    \
    va_end(rest);                                                                                 \
    char *words[count];                                                                           \
    va_start(rest, first);                                                                        \
    for (size_t index = 0; index < count; ++index)                                                \
      words[index] = index == 0 ? first : va_arg(rest, char *);                                   \
    hand_all_over();                                                                              \
    int outcome = call;                                                                           \
    va_end(rest);                                                                                 \
    return outcome;                                                                               \
  }

WRAP_LIST(execl, __real_execv(file, words))
WRAP_LIST(execlp, __real_execvp(file, words))
WRAP_LIST(execle, __real_execve(file, words, va_arg(rest, strings)))

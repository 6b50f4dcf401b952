// irheat's collector: link this file and libclang_rt.ctx_profile (LLVM 22) into a program, and the
// program writes its contextual profile as JSON when it exits, to $IRHEAT_PROFILE or else to
// irheat-profile.json. LLVM's runtime counts, but writes no file of its own.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cinttypes>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

// `irheat cc` defines these. Each shared library has a runtime and a collector of its own, and puts
// its name before that of the profile.
#ifndef IRHEAT_DEFAULT_PROFILE
#define IRHEAT_DEFAULT_PROFILE "irheat-profile.json"
#endif
#ifndef IRHEAT_LIBRARY
#define IRHEAT_LIBRARY ""
#endif

// The runtime's memory layouts are declared here so that no LLVM headers are needed. They must
// agree with llvm/ProfileData/CtxInstrContextNode.h.
namespace irheat_runtime {

// In memory, the counters follow a node, and then the first callee of each call site.
struct Node {
  uint64_t guid;
  const Node *sibling;
  uint32_t counter_count;
  uint32_t site_count;

  const uint64_t *counters() const { return reinterpret_cast<const uint64_t *>(this + 1); }
  const Node *first_callee(uint32_t site) const {
    return reinterpret_cast<const Node *const *>(counters() + counter_count)[site];
  }
};

// The runtime calls these by position, so their order is fixed.
struct Visitor {
  virtual void begin_roots() = 0;
  virtual void root(const Node &tree, const Node *unhandled, uint64_t total_entries) = 0;
  virtual void end_roots() = 0;
  virtual void begin_flat() = 0;
  virtual void flat(uint64_t guid, const uint64_t *counters, size_t count) = 0;
  virtual void end_flat() = 0;
  virtual ~Visitor() = default;
};

struct FunctionRecord {
  void *next;
  void *entry_address;
  void *root;
  void *flat_node;
  char lock;
};

extern "C" {
void __llvm_ctx_profile_start_collection(unsigned root_detection_seconds);
bool __llvm_ctx_profile_fetch(Visitor &);
void __llvm_ctx_profile_release_context(FunctionRecord *);
extern __thread void *volatile __llvm_ctx_profile_current_context_root;
}

} // namespace irheat_runtime

namespace {

using namespace irheat_runtime;

constexpr bool in_library = sizeof IRHEAT_LIBRARY > 1;
constexpr double default_timeout_seconds = 5;

// Tells a runtime that is stuck on a lock from one that has a lot to write.
class Watchdog {
public:
  void pause() { enter(Phase::writing); }
  void resume() { enter(Phase::in_runtime); }
  void finish() { enter(Phase::finished); }

  // False once the runtime has been silent for a whole `timeout`.
  bool wait_until_finished(std::chrono::duration<double> timeout) {
    std::unique_lock<std::mutex> lock(mutex);
    for (;;) {
      const uint64_t changes_before = changes;
      if (finished.wait_for(lock, timeout, [&] { return phase == Phase::finished; }))
        return true;
      if (phase == Phase::in_runtime && changes == changes_before)
        return false;
    }
  }

private:
  enum class Phase { in_runtime, writing, finished };

  void enter(Phase next) {
    std::lock_guard<std::mutex> lock(mutex);
    phase = next;
    ++changes;
    if (next == Phase::finished)
      finished.notify_one();
  }

  std::mutex mutex;
  std::condition_variable finished;
  Phase phase = Phase::in_runtime;
  uint64_t changes = 0;
};

class JsonProfile final : public Visitor {
public:
  explicit JsonProfile(FILE *file) : file(file) {}

  Watchdog watchdog;
  size_t root_count = 0;
  size_t flat_count = 0;
  bool accepted_by_runtime = false;

  void begin_roots() override { fputs("{\"Contexts\":[", file); }

  void root(const Node &tree, const Node *unhandled, uint64_t total_entries) override {
    watchdog.pause();
    begin_record(root_count++ == 0, tree.guid, tree.counters(), tree.counter_count);
    fprintf(file, ",\"TotalRootEntryCount\":%" PRIu64 ",\"Unhandled\":[", total_entries);
    size_t unhandled_count = 0;
    for (; unhandled; unhandled = unhandled->sibling)
      flat_record(unhandled_count, unhandled->guid, unhandled->counters(), unhandled->counter_count);
    fputc(']', file);
    finish_tree(tree);
    watchdog.resume();
  }

  void end_roots() override { fputs("],\n", file); }

  void begin_flat() override {
    watchdog.pause(); // No root's lock is taken from here on.
    fputs("\"FlatProfiles\":[", file);
  }

  void flat(uint64_t guid, const uint64_t *counters, size_t count) override {
    flat_record(flat_count, guid, counters, count);
  }

  void end_flat() override { fputs("]}\n", file); }

private:
  struct OpenContext {
    const Node *node;
    uint32_t sites_begun = 0;
    const Node *next_callee = nullptr;
    bool site_is_empty = true;
  };

  void begin_record(bool is_first, uint64_t guid, const uint64_t *counters, size_t count) {
    fprintf(file, "%s\n {\"Guid\":%" PRIu64 ",\"Counters\":[", is_first ? "" : ",", guid);
    for (size_t index = 0; index < count; ++index)
      fprintf(file, index == 0 ? "%" PRIu64 : ",%" PRIu64, counters[index]);
    fputc(']', file);
  }

  void flat_record(size_t &written, uint64_t guid, const uint64_t *counters, size_t count) {
    if (std::none_of(counters, counters + count, [](uint64_t counter) { return counter > 0; }))
      return;
    begin_record(written++ == 0, guid, counters, count);
    fputc('}', file);
  }

  // A tree is as deep as the program's deepest recursion, so the stack is kept on the heap.
  void finish_tree(const Node &tree) {
    std::vector<OpenContext> path{{&tree}};
    while (!path.empty()) {
      OpenContext &context = path.back();
      if (const Node *callee = context.next_callee) {
        context.next_callee = callee->sibling;
        if (callee->counters()[0] == 0)
          continue;
        begin_record(context.site_is_empty, callee->guid, callee->counters(), callee->counter_count);
        context.site_is_empty = false;
        path.push_back({callee});
      } else if (context.sites_begun < context.node->site_count) {
        fputs(context.sites_begun == 0 ? ",\"Callsites\":[[" : "],[", file);
        context.next_callee = context.node->first_callee(context.sites_begun++);
        context.site_is_empty = true;
      } else {
        fputs(context.sites_begun == 0 ? "}" : "]]}", file);
        path.pop_back();
      }
    }
  }

  FILE *file;
};

// Resolved before main, which may change the working directory. Never freed, so that it outlives
// every static destructor.
const char *profile_path;
pid_t profiled_process;

std::string absolute_profile_path() {
  const char *chosen = getenv("IRHEAT_PROFILE");
  std::string path = chosen && *chosen ? chosen : IRHEAT_DEFAULT_PROFILE;
  if (char *directory = path[0] == '/' ? nullptr : getcwd(nullptr, 0)) {
    path = directory + ("/" + path);
    free(directory);
  }
  if (in_library)
    path.insert(path.rfind('/') + 1, IRHEAT_LIBRARY ".");
  return path;
}

double timeout_seconds() {
  const char *chosen = getenv("IRHEAT_TIMEOUT");
  const double seconds = chosen ? atof(chosen) : 0;
  return seconds > 0 ? std::min(seconds, 1e6) : default_timeout_seconds;
}

// Leaves no cut-off profile behind, but spares a device, a pipe or a link.
void discard_profile() {
  struct stat status;
  if (lstat(profile_path, &status) == 0 && S_ISREG(status.st_mode))
    unlink(profile_path);
}

void report_write_error(int error) {
  fprintf(stderr, "irheat: error: cannot write %s: %s.\n  Set IRHEAT_PROFILE to another path.\n",
          profile_path, strerror(error));
}

// A root unlocks itself only by returning. After exit() inside one, this thread still knows which
// root it holds, so the profile can be saved.
void release_unfinished_root() {
  FunctionRecord holder{};
  holder.root = __llvm_ctx_profile_current_context_root;
  if (!holder.root)
    return;
  __llvm_ctx_profile_release_context(&holder);
  fputs("irheat: warning: a root never returned (exit, an exception or longjmp left it).\n"
        "  Block counts can be off by one for each call that was cut short.\n",
        stderr);
}

void *fetch_profile(void *destination) {
  auto &profile = *static_cast<JsonProfile *>(destination);
  profile.accepted_by_runtime = __llvm_ctx_profile_fetch(profile);
  profile.watchdog.finish();
  return nullptr;
}

// The runtime spins for ever on a root that was left locked, so it gets a thread of its own that
// can be abandoned. The program then still flushes its output and exits with its own status.
bool fetch_or_explain(JsonProfile &profile) {
  pthread_t fetcher;
  if (pthread_create(&fetcher, nullptr, fetch_profile, &profile) == 0)
    pthread_detach(fetcher);
  else
    fetch_profile(&profile);

  const double timeout = timeout_seconds();
  if (profile.watchdog.wait_until_finished(std::chrono::duration<double>(timeout)))
    return true;
  fprintf(stderr,
          "irheat: error: no profile: a root is still locked after %g s (IRHEAT_TIMEOUT).\n"
          "  LLVM's runtime never unlocks a root that calls itself, calls another root, or is left\n"
          "  by an exception or longjmp. Choose roots that do none of these, such as a wrapper, and\n"
          "  join any thread that is inside a root before the program exits.\n",
          timeout);
  return false;
}

bool is_usable_or_explain(const JsonProfile &profile) {
  if (!profile.accepted_by_runtime) {
    fputs("irheat: error: no profile: LLVM's runtime found its own counters damaged.\n"
          "  Check the program for writes out of bounds.\n",
          stderr);
    return false;
  }
  if (in_library) // It need not hold a root, nor run at all.
    return profile.root_count > 0 || profile.flat_count > 0;
  if (profile.root_count == 0 && profile.flat_count == 0) {
    fputs("irheat: error: no profile: no instrumented code ran.\n"
          "  Compile with -O1 or higher (-O0 places no counters) and with\n"
          "  irheat cc --root FUNCTION, or -mllvm -profile-context-root=FUNCTION.\n",
          stderr);
    return false;
  }
  if (profile.root_count == 0)
    fputs("irheat: warning: no root was entered, so the profile has no calling contexts.\n"
          "  Check the root's spelling (C++ needs the mangled name), that it is called, and that\n"
          "  it is not inlined: give it __attribute__((noinline)).\n",
          stderr);
  return true;
}

void write_profile() {
  if (getpid() != profiled_process)
    return; // A forked child would overwrite its parent's profile.
  FILE *file = fopen(profile_path, "w");
  if (!file)
    return report_write_error(errno);

  release_unfinished_root();
  // Neither this nor the file is freed under an abandoned fetcher, which may yet wake up.
  auto &profile = *new JsonProfile(file);
  if (!fetch_or_explain(profile))
    return discard_profile();

  errno = EIO; // Stands if only an earlier write failed, on the other thread.
  const bool lost_output = ferror(file);
  if (fclose(file) != 0 || lost_output) {
    report_write_error(errno);
    return discard_profile();
  }
  if (!is_usable_or_explain(profile))
    return discard_profile();
  fprintf(stderr, "irheat: wrote %s\n", profile_path);
}

// The earliest priority open to programs: static constructors and destructors are counted too.
__attribute__((constructor(101))) void start_collecting() {
  profile_path = strdup(absolute_profile_path().c_str());
  profiled_process = getpid();
  __llvm_ctx_profile_start_collection(0);
  atexit(write_profile);
}

} // namespace

// LLVM's runtime keeps 1 MiB of thread-local data, which the C library takes out of each thread's
// stack. `irheat cc` sends the program's calls of these two functions here.
#ifdef IRHEAT_WRAPS_THREADS
extern "C" {
int __real_pthread_attr_setstacksize(pthread_attr_t *, size_t);
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

static const size_t runtime_share = 1 << 20;

int __wrap_pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size) {
  if (int error = __real_pthread_attr_setstacksize(attributes, size))
    return error;
  return __real_pthread_attr_setstacksize(attributes, std::max(size, size + runtime_share));
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*work)(void *), void *argument) {
  const int error = __real_pthread_create(thread, attributes, work, argument);
  if (error == EINVAL)
    fputs("irheat: error: pthread_create failed. LLVM's contextual runtime takes 1 MiB of each\n"
          "  thread's stack, so give this thread that much more.\n",
          stderr);
  return error;
}
}
#endif

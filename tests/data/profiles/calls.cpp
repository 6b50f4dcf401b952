// Writes calls.json's profile with LLVM 19's writer, which no tool of that release exposes.
#include <algorithm>
#include <cstdlib>
#include <new>
#include <vector>

#include "llvm/ProfileData/PGOCtxProfWriter.h"

using Node = llvm::ctx_profile::ContextNode;

static Node *node(uint64_t guid, std::vector<uint64_t> counters, std::vector<Node *> sites = {},
                  Node *next = nullptr) {
  void *memory = std::malloc(Node::getAllocSize(counters.size(), sites.size()));
  Node *made = new (memory) Node(guid, counters.size(), sites.size(), next);
  std::copy(counters.begin(), counters.end(), made->counters());
  std::copy(sites.begin(), sites.end(), made->subContexts());
  return made;
}

int main() {
  llvm::PGOCtxProfileWriter writer(llvm::outs());
  writer.write(*node(1, {2, 7}, {nullptr, node(20, {5}, {}, node(30, {2}))}));
  writer.write(*node(15822663052811949562u, {1, 3}, {node(20, {3})}));
}

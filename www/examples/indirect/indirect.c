// One merge sort serves three orderings. Summed over the run, the indirect call in merge_runs has
// three targets and none dominates. In any one calling context it has exactly one.
#include <stdint.h>
#include <stdio.h>

// Keeps a small function a call of its own, and so a context of its own.
#define NOINLINE __attribute__((noinline))

enum { PLAYERS = 2000, TEAMS = 40, NAME_LENGTH = 7, SEASONS = 5 };

typedef struct { char name[NAME_LENGTH + 1]; int team, score; } Player;
typedef struct { const Player *rows[PLAYERS]; int count; } Table;
typedef int Ordering(const Player *, const Player *);

NOINLINE int fail(const char *reason) {
  fprintf(stderr, "cannot sort: %s\n", reason);
  return -1;
}

NOINLINE int by_score(const Player *a, const Player *b) { return b->score - a->score; }

NOINLINE int by_team(const Player *a, const Player *b) { return a->team - b->team; }

NOINLINE int by_name(const Player *a, const Player *b) {
  int i = 0;
  while (i < NAME_LENGTH && a->name[i] == b->name[i])
    i++;
  return a->name[i] - b->name[i];
}

NOINLINE void merge_runs(Table *to, const Table *from, int start, int length, Ordering *compare) {
  int middle = start + length < from->count ? start + length : from->count;
  int end = middle + length < from->count ? middle + length : from->count;
  int left = start, right = middle, out = start;
  while (left < middle && right < end) {
    if (compare(from->rows[left], from->rows[right]) <= 0) // One target in each context.
      to->rows[out++] = from->rows[left++];
    else
      to->rows[out++] = from->rows[right++];
  }
  while (left < middle)
    to->rows[out++] = from->rows[left++];
  while (right < end)
    to->rows[out++] = from->rows[right++];
}

NOINLINE void merge_pass(Table *table, int length, Ordering *compare) {
  static Table before;
  before = *table;
  for (int start = 0; start < table->count; start += 2 * length)
    merge_runs(table, &before, start, length, compare);
}

NOINLINE int sort_table(Table *table, Ordering *compare) {
  if (table->count == 0)
    return fail("the table is empty");
  for (int length = 1; length < table->count; length *= 2)
    merge_pass(table, length, compare);
  return 0;
}

NOINLINE int list_players(Table *table, const Player *players, int count) {
  if (count > PLAYERS)
    return fail("there are too many players");
  for (int i = 0; i < count; i++)
    table->rows[i] = &players[i];
  table->count = count;
  return 0;
}

NOINLINE int alphabetize(Table *table) { return sort_table(table, by_name); }

NOINLINE int group_into_teams(Table *table) { return sort_table(table, by_team); }

// The two roots.

NOINLINE int build_leaderboard(Table *table, const Player *players, int count) {
  if (list_players(table, players, count) < 0)
    return -1;
  return sort_table(table, by_score);
}

// The sort is stable, so each team stays in alphabetical order.
NOINLINE int build_rosters(Table *table, const Player *players, int count) {
  if (list_players(table, players, count) < 0 || alphabetize(table) < 0)
    return -1;
  return group_into_teams(table);
}

// The rest runs outside any root.

NOINLINE int random_below(int limit) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return (int)(state >> 16) % limit;
}

NOINLINE void sign_up(Player *player) {
  for (int i = 0; i < NAME_LENGTH; i++)
    player->name[i] = (char)('a' + random_below(26));
  player->team = random_below(TEAMS);
}

int main(void) {
  static Player players[PLAYERS];
  static Table leaderboard, rosters;
  for (int i = 0; i < PLAYERS; i++)
    sign_up(&players[i]);
  for (int season = 0; season < SEASONS; season++) {
    for (int i = 0; i < PLAYERS; i++)
      players[i].score += random_below(1000);
    if (build_leaderboard(&leaderboard, players, PLAYERS) < 0 ||
        build_rosters(&rosters, players, PLAYERS) < 0)
      return 1;
  }
  printf("leader: %s, first on a roster: %s\n", leaderboard.rows[0]->name, rosters.rows[0]->name);
  return 0;
}

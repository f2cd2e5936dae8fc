/* Self-play for fitting.py, which compiles this file. The network for short turns needs about
 * twenty times as many games as Python can play in the time.
 *
 * This is a sketch of the game and of the planner, and no authority on either: it has no answers,
 * dice or hand limit, and a rule of thumb picks what to discard and to trade. Only `features` must
 * agree exactly with bots/_evaluator.py, and fitting.py checks that it does.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

/* A set of cards has one bit for each, in card order. */
typedef uint64_t Cards;
#define BIT(card) (1ULL << (card))
#define COUNT(cards) __builtin_popcountll(cards)
#define LOWEST(cards) __builtin_ctzll(cards)
#define HIGHEST(cards) (63 - __builtin_clzll(cards))
#define EACH(card, cards) \
    for (Cards left = (cards), card; left && (card = LOWEST(left), 1); left &= left - 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define OF_RANK(face) (15ULL << ((face) & ~3))
#define OF_SUIT(face) (0x1111111111111ULL << ((face) & 3))
#define MATCHES(face) ((((face) + 1) & 2 ? 9ULL : 6ULL) << ((face) & ~3))

static const Cards FACES = BIT(52) - 1, JOKERS = 3ULL << 52, ACES = 15, LOWS = 0xFFF0,
                   PLAIN = 0xFFFFFF0000, JACKS = 15ULL << 40, QUEENS = 15ULL << 44,
                   KINGS = 15ULL << 48, REVIVERS = 0xFFFF | 3ULL << 52;

enum { EMPTY, SINGLE, SUIT_PILE, RANK_PILE, BOTH_JOKERS = 1 << 12 };
enum { STOPPING, GOING_ON };
enum { LOST = -4, UNFINISHED, WON, NOTHING };
enum { MOST_TURNS = 60, MOST_PLAYS = 10, MOST_PLANS = 2048, MOST_INPUTS = 160, UNITS = 64 };

/* Side 0 is the active player's. */
typedef struct {
    Cards hands[2], columns[2][3], deck, pile, shown, blanks;
    int16_t joker_faces[2], draws_left, max_draws, turn_draws;
    /* Whether the player is free of the promise to take two leads, and whether it binds them now. */
    int16_t is_free, must_lead;
} State;

/* ---- Columns ---- */

typedef struct {
    Cards faces, accepts;
    int kind, size, rank, strength;
} Shape;

static int face_of(const State *s, int card) { return card < 52 ? card : s->joker_faces[card - 52]; }
static int strength(int kind, int size, int rank) { return kind << 8 | size << 4 | rank; }

static Shape shape(const State *s, Cards column) {
    if (!column) return (Shape){.accepts = FACES};
    Cards faces = column & FACES;
    EACH(joker, column & JOKERS) faces |= BIT(face_of(s, joker));
    int top = HIGHEST(faces), size = COUNT(column), rank = top / 4 + 1;
    int kind = size == 1 ? SINGLE : faces & ~OF_RANK(top) ? SUIT_PILE : RANK_PILE;
    Cards accepts = kind == RANK_PILE ? 0 : OF_SUIT(top) & ~faces;
    accepts |= kind == SUIT_PILE ? 0 : OF_RANK(top);
    if ((column & JOKERS) == JOKERS) return (Shape){faces, accepts, .strength = BOTH_JOKERS};
    return (Shape){faces, accepts, kind, size, rank, strength(kind, size, rank)};
}

static int leads_two(const State *s, int side) {
    int leads = 0;
    for (int n = 0; n < 3; n++)
        leads += shape(s, s->columns[side][n]).strength > shape(s, s->columns[!side][n]).strength;
    return leads >= 2;
}

/* ---- The evaluator, line by line as in Python ---- */

typedef struct {
    Shape shape;
    Cards stacks, stacking_outs, outs, twins, helpers;
    int needs;
} Side;

static Side side(const State *s, Shape own, Shape facing, Cards facing_cards) {
    Side it = {own, own.faces ? own.accepts : 0};
    if (own.kind == SINGLE || own.kind == RANK_PILE) it.twins = JOKERS | OF_RANK(LOWEST(own.faces));
    it.helpers = it.twins ? it.twins : it.stacks;
    if (own.strength > facing.strength) return it;
    int kind = own.kind == SUIT_PILE ? SUIT_PILE : RANK_PILE;
    for (it.needs = 1; it.needs < 5; it.needs++)
        if (strength(kind, own.size + it.needs, own.rank ? own.rank : 7) > facing.strength) break;
    if (!own.faces && facing.kind <= SINGLE && facing.strength != BOTH_JOKERS)
        it.outs = FACES & ~(BIT(4 * facing.rank) - 1);
    EACH(face, it.stacks) {
        int rank = face / 4 + 1, grown = BIT(face) & it.twins ? RANK_PILE : SUIT_PILE;
        if (strength(grown, own.size + 1, rank > own.rank ? rank : own.rank) > facing.strength)
            it.outs |= BIT(face);
    }
    it.stacking_outs = it.outs = it.outs ? it.outs | JOKERS : 0;
    EACH(card, facing_cards)
        if (shape(s, facing_cards - BIT(card)).strength <= own.strength)
            it.outs |= MATCHES(face_of(s, card)) | JOKERS;
    return it;
}

typedef struct { int pairs, triples, best; } Sets;

static Sets sets(Cards held, Cards pile, int revivals) {
    Sets it = {0};
    for (int n = 0; n < 13; n++) {
        int count = COUNT(held >> 4 * n & 15), dead = COUNT(pile >> 4 * n & 15);
        int reach = count + MIN(dead, revivals);
        it.pairs |= (count > 1) << n, it.triples |= (count > 2) << n;
        it.best = reach > it.best ? reach : it.best;
    }
    return it;
}

static float power(float base, int times) {
    float product = 1;
    while (times--) product *= base;
    return product;
}

#define THEY_HOLD(c) ((c) & seen ? 1 : 1 - power(1 - COUNT((c) & unknown) / pool, hidden))
#define THEY_COUNT(c) (COUNT((c) & seen) + hidden * COUNT((c) & unknown) / pool)
#define TOP_RANK(ranks) ((ranks) ? HIGHEST(ranks) + 1 : 0)
#define PUT(...) \
    do { \
        float more[] = {__VA_ARGS__}; \
        memcpy(found + count, more, sizeof more); \
        count += sizeof more / sizeof *more; \
    } while (0)

/* Returns their number. The last one, `is_free`, is always 0 for our bot, so Python lacks it. */
int features(const State *s, float *found) {
    Cards unknown = s->blanks, held = s->hands[0] & ~unknown, seen = s->hands[1] & ~unknown;
    Cards pile = s->pile & ~unknown, threats = 0, my_room = 0, their_room = 0;
    float pool = unknown ? COUNT(unknown) : 1;
    int blanks = COUNT(s->hands[0] & unknown), theirs_held = COUNT(s->hands[1]), count = 0;
    int hidden = COUNT(s->hands[1] & unknown) + s->turn_draws, revivals = COUNT(held & REVIVERS);
    float their_revivals = THEY_COUNT(REVIVERS);
    Sets own = sets(held, pile, revivals);
    int dead_pairs = sets(pile, 0, 0).pairs, best_seen = sets(seen, pile, rintf(their_revivals)).best;

    Side lanes[3][2];
    int64_t order[3];
    int lead[3], sorted[3];
    for (int n = 0; n < 3; n++) {
        Shape a = shape(s, s->columns[0][n]), b = shape(s, s->columns[1][n]);
        lanes[n][0] = side(s, a, b, s->columns[1][n]);
        lanes[n][1] = side(s, b, a, s->columns[0][n]);
        lead[n] = (a.strength > b.strength) - (a.strength < b.strength);
        int64_t ahead = 16 * lead[n] + lanes[n][1].needs - lanes[n][0].needs;
        order[n] = ((ahead * 8192 + a.strength) * 8192 + b.strength) * 4 + n;
    }
    for (int n = 0; n < 3; n++)
        sorted[(order[n] > order[0]) + (order[n] > order[1]) + (order[n] > order[2])] = n;

    PUT(1);
    for (int place = 0; place < 3; place++) {
        int n = sorted[place];
        Side *mine = lanes[n], *theirs = mine + 1;
        Cards their_outs = theirs->outs | (theirs->stacking_outs & pile ? REVIVERS : 0);
        Cards my_outs = mine->outs | (mine->stacking_outs & pile ? REVIVERS : 0), cards;
        float my_cards = own.best, their_cards = best_seen + 0.5f;
        if ((cards = mine->helpers))
            my_cards = COUNT(cards & held) + MIN(revivals, COUNT(cards & pile));
        if ((cards = theirs->helpers))
            their_cards = THEY_COUNT(cards) + MIN(their_revivals, COUNT(cards & pile));
        PUT(lead[n] > 0, lead[n] < 0);
        for (Side *each = mine; each <= theirs; each++) {
            Shape it = each->shape;
            int height = it.strength == BOTH_JOKERS ? 4 : (it.size - 1) * (it.kind == RANK_PILE);
            PUT(it.kind == SINGLE, it.kind == SUIT_PILE,
                MIN(it.size, 5) / 3.f * (it.kind == SUIT_PILE), height > 0, height ? height - 1 : 0,
                it.rank / 13.f * (it.kind == SINGLE), it.rank / 13.f * (it.kind == RANK_PILE),
                each->needs / 3.f);
        }
        PUT(THEY_HOLD(their_outs), (my_outs & held) != 0, MIN(my_cards, 4) / 2,
            MIN(their_cards, 4) / 2, mine->needs && mine->needs <= my_cards,
            theirs->needs ? power(MIN(their_cards / theirs->needs, 1.5f), 2) : 0,
            COUNT(mine->twins & held), MIN(revivals, COUNT(mine->twins & pile)),
            COUNT(mine->twins & unknown) / 3.f, COUNT(theirs->twins & (pile | seen)) / 2.f,
            COUNT(theirs->twins & unknown) / 3.f);
        threats |= lead[n] > 0 ? their_outs : 0;
        my_room |= mine->stacks, their_room |= theirs->stacks;
    }

    Cards kinds[] = {ACES, LOWS, PLAIN, JACKS, QUEENS, KINGS, JOKERS}, destroyers = KINGS | JOKERS;
    for (int n = 0; n < 7; n++) {
        float has = COUNT(kinds[n] & held), share = COUNT(kinds[n] & unknown) / pool;
        PUT(has > 0, MIN(has + blanks * share, 6) / 2, MIN(THEY_COUNT(kinds[n]), 6) / 2);
    }
    int middle = lead[sorted[1]], available = MIN(COUNT(s->deck | s->pile), s->draws_left);
    float lacking = (middle > 0) + (lead[sorted[0]] > 0) - THEY_COUNT(threats | destroyers);
    float draws = MIN(available, 4) / 3.f;
    PUT(draws, blanks > 0, blanks ? draws : 0, MIN(blanks, 5) / 2.f,
        sqrtf(MIN(COUNT(s->hands[0]), 16)) - 2, sqrtf(MIN(theirs_held, 16)) - 2,
        theirs_held ? COUNT(seen) / (float)theirs_held : 0,
        sqrtf(COUNT(s->hands[1] & s->shown & unknown)) / 2,
        middle > 0 ? 1 - THEY_HOLD(threats | destroyers) : 0,
        middle > 0 ? 1 - THEY_HOLD(destroyers) : 0, THEY_HOLD(destroyers), 2 * fmaxf(lacking, 0),
        middle > 0 ? fmaxf(lacking, -3) / 2 + 1.5f : 0, middle < 0 && !blanks,
        MIN(COUNT(own.pairs), 3) / 2.f, TOP_RANK(own.pairs) / 13.f, COUNT(own.triples),
        own.best / 3.f, best_seen / 3.f, COUNT(dead_pairs) / 6.f, TOP_RANK(dead_pairs) / 13.f,
        COUNT(pile & JOKERS), sqrtf(COUNT(s->pile)) / 4, sqrtf(COUNT(s->deck)) / 4,
        COUNT(s->deck) < 4, sqrtf(COUNT(my_room & held)), COUNT(my_room & unknown) / pool * 2,
        COUNT(their_room & unknown) / pool * 2, (my_room & pile) != 0, (their_room & pile) != 0,
        sqrtf(s->max_draws / 3.f) - 1, (s->turn_draws - 1) / 2.f, 0, 0, s->is_free);
    return count;
}

/* The first layer has a row for each input. */
static const float *first_layer, *second_layer;

static void chances(const State *s, float found[2]) {
    float inputs[MOST_INPUTS], units[UNITS] = {0};
    for (int n = 0, count = features(s, inputs); n < count; n++)
        for (int unit = 0; unit < UNITS; unit++)
            units[unit] += inputs[n] * first_layer[n * UNITS + unit];
    for (int output = 0; output < 2; output++) {
        const float *row = second_layer + output * (UNITS + 1);
        float odds = row[0];
        for (int unit = 0; unit < UNITS; unit++) odds += fmaxf(units[unit], 0) * row[unit + 1];
        found[output] = 1 / (1 + expf(-odds));
    }
}

/* ---- Plays, each with its follow-up choices ---- */

static uint64_t seed = 1;
static int below(int limit) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return (seed >> 33) % limit;
}

static Cards any_of(Cards cards) {
    for (int skip = cards ? below(COUNT(cards)) : 0; skip; skip--) cards &= cards - 1;
    return cards & -cards;
}

/* In a plan, whatever is drawn is a blank, so any card will do. */
static void draw(State *s, int count, int is_plan) {
    for (; count && (s->deck || s->pile); count--) {
        if (!s->deck) s->deck = s->pile, s->pile = 0;
        Cards card = is_plan ? BIT(LOWEST(s->deck)) : any_of(s->deck);
        if (is_plan) s->blanks |= s->deck;
        s->hands[0] |= card, s->deck -= card;
    }
}

static void draw_extra(State *s, int count, int is_plan) {
    int before = COUNT(s->hands[0]);
    draw(s, MIN(count, s->draws_left), is_plan);
    s->draws_left -= COUNT(s->hands[0]) - before;
}

/* The card that is worth most to the active player, or least if `sign` is -1. */
static int pick(const State *s, Cards cards, int sign) {
    Cards twins = 0, held = s->hands[0] & ~s->blanks;
    for (int n = 0; n < 3; n++) {
        Shape it = shape(s, s->columns[0][n]);
        if (it.kind == SINGLE || it.kind == RANK_PILE) twins |= OF_RANK(LOWEST(it.faces));
    }
    int best = -999, found = 0;
    EACH(card, cards) {
        Cards bit = BIT(card);
        int worth = bit & JOKERS ? 99 : bit & ACES ? 60 : bit & KINGS ? 40 : bit & LOWS ? 30 : 0;
        worth += card / 4 + (bit & (JACKS | QUEENS) ? 8 : 0);
        worth += bit & twins ? 35 : OF_RANK(card) & held & ~bit ? 20 : 0;
        if (bit & s->blanks) worth = sign > 0 ? 55 : 30;
        if (sign * worth > best) best = sign * worth, found = card;
    }
    return found;
}

static void discard(State *s, int count) {
    for (; count && s->hands[0]; count--) {
        Cards bit = BIT(pick(s, s->hands[0], -1));
        s->hands[0] -= bit, s->pile |= bit;
    }
}

enum { PLACE, CANCEL, DRAW_TWO, DRAW_THREE, TRADE, DESTROY };
/* A placing is a revival if its target is not its card. */
typedef struct { int8_t type, card, lane, target, face; } Play;

static void play(State *s, Play p, int is_plan) {
    Cards spent = BIT(p.card), target = BIT(p.target);
    s->hands[0] -= spent;
    if (p.type == PLACE) {
        int stacks = s->columns[0][p.lane] != 0;
        s->columns[0][p.lane] |= target, s->pile &= ~target, spent &= ~target;
        if (target & JOKERS) s->joker_faces[p.target - 52] = p.face;
        draw_extra(s, stacks, is_plan);
    } else if (p.type == CANCEL) {
        s->columns[1][p.lane] -= target, s->pile |= target;
    } else if (p.type == DESTROY) {
        s->pile |= s->columns[1][p.lane], s->columns[1][p.lane] = 0;
        discard(s, 1);
    } else if (p.type == TRADE) {
        if (!is_plan) s->blanks = 0;
        Cards both = BIT(pick(s, s->hands[0], -1)) | BIT(pick(s, s->hands[1], 1));
        s->shown |= s->hands[1] | both, s->hands[0] ^= both, s->hands[1] ^= both;
    } else {
        draw_extra(s, p.type == DRAW_TWO ? 2 : 3, is_plan);
        if (!is_plan) s->blanks = 0;
        discard(s, p.type == DRAW_TWO ? 0 : 2);
    }
    s->pile |= spent, s->shown &= s->hands[0] | s->hands[1];
}

/* Of the cards that have one effect, only the least useful is played, and a joker if there is none. */
static int list_plays(const State *s, Play *plays) {
    Cards held = s->hands[0] & ~s->blanks, pile = s->pile & ~s->blanks;
    Cards joker = held & JOKERS ? BIT(LOWEST(held & JOKERS)) : 0;
#define USER(cards) (held & (cards) ? pick(s, held & (cards), -1) : joker ? LOWEST(joker) : -1)
    int count = 0, has_spare = COUNT(s->hands[0]) > 1, saw_empty = 0, card;
    int reviver = held & LOWS ? USER(LOWS) : USER(ACES), destroyer = USER(KINGS);
    Cards revivable = reviver < 0 ? 0 : pile & (pile & BIT(52) ? ~BIT(53) : ~0ULL);
    /* A revived card opens a column only if it is the highest, or if a twin can follow it. */
    Cards openers = revivable & FACES ? BIT(HIGHEST(revivable & FACES)) : 0, faces = 0;
    for (int face = 0; face < 52; face += 4) {
        Cards dead = revivable & OF_RANK(face), twins = held & OF_RANK(face);
        if (dead && (twins || (COUNT(dead) > 1 && COUNT(held & REVIVERS) > 1)))
            openers |= BIT(LOWEST(dead));
        if (twins || face == 48) faces |= BIT(face);
    }
    for (int lane = 0; lane < 3; lane++) {
        Cards mine = s->columns[0][lane], theirs = s->columns[1][lane];
        if (!mine && !theirs && saw_empty++) continue;
        Shape it = shape(s, mine);
        Cards twin = mine ? it.accepts & OF_RANK(LOWEST(it.faces)) : 0, suit = it.accepts & ~twin;
        Cards joker_faces = mine ? (twin & -twin) | (suit ? BIT(HIGHEST(suit)) : 0) : faces;
        Cards revived = revivable & (JOKERS | (mine ? it.accepts : openers));
        EACH(target, (held & it.accepts) | joker | revived)
            EACH(face, BIT(target) & JOKERS ? joker_faces : BIT(target))
                plays[count++] = (Play){PLACE, BIT(target) & held ? target : reviver, lane, target, face};
        EACH(target, theirs) {
            Cards matches = held & MATCHES(face_of(s, target));
            if (matches) plays[count++] = (Play){CANCEL, LOWEST(matches), lane, target};
        }
        if (theirs && has_spare && destroyer >= 0) plays[count++] = (Play){DESTROY, destroyer, lane};
    }
    if (s->draws_left && s->deck | s->pile) {
        if ((card = USER(ACES)) >= 0) plays[count++] = (Play){DRAW_TWO, card};
        if (held & JACKS) plays[count++] = (Play){DRAW_THREE, USER(JACKS)};
    }
    if (held & QUEENS && has_spare && s->hands[1]) plays[count++] = (Play){TRADE, USER(QUEENS)};
    return count;
}

/* ---- The planner, as in bots/_planner.py ---- */

typedef struct {
    State state;
    Play plays[MOST_PLAYS];
    int length, informed;
    float chance, outlook;
    uint64_t key;
} Plan;

static void judge(Plan *plan) {
    const State *s = &plan->state;
    float found[2];
    chances(s, found);
    plan->chance = !(s->hands[0] & s->blanks) && leads_two(s, 1) ? 0 : found[STOPPING];
    plan->outlook = fmaxf(plan->chance, found[GOING_ON]);
}

static uint64_t key(const State *s) {
    uint64_t sum = (s->hands[0] & ~s->blanks) * 31 + COUNT(s->hands[0]) + s->draws_left * 977;
    for (int n = 0; n < 6; n++) sum = (sum ^ sum >> 29) * 0x9E3779B97F4A7C15 + s->columns[n / 3][n % 3];
    return sum * 0x9E3779B97F4A7C15 + s->joker_faces[0] * 64 + s->joker_faces[1];
}

static Plan best_plan(const State *root, int width) {
    static Plan next[MOST_PLANS], beam[MOST_PLANS];
    Plan best = {*root};
    int size = 1;
    beam[0] = best;
    judge(beam);
    while (size) {
        int count = 0;
        for (Plan *plan = beam; plan < beam + size; plan++) {
            if (plan->outlook < best.chance - 0.04f) continue;
            Play plays[MOST_PLANS];
            int first = count, listed = list_plays(&plan->state, plays);
            int leads = leads_two(&plan->state, 0), offered = leads || plan->state.must_lead;
            for (int n = 0; n < listed && count < MOST_PLANS && plan->length < MOST_PLAYS; n++) {
                Plan *after = next + count++;
                *after = *plan;
                play(&after->state, after->plays[after->length++] = plays[n], 1);
                after->informed += COUNT(after->state.hands[0] & after->state.blanks);
                offered = offered || leads_two(&after->state, 0);
            }
            int must_lead = offered && !root->is_free;
            for (int n = first; n < count; n++) next[n].state.must_lead = must_lead;
            if ((leads || !must_lead) && plan->chance > best.chance) best = *plan;
        }
        int kept = 0, stop = 0;
        for (int n = 0, same; n < count; n++) {
            next[n].key = key(&next[n].state);
            for (same = 0; same < kept && next[same].key != next[n].key;) same++;
            if (same == kept) {
                next[kept++] = next[n];
                judge(next + same);
                if (next[same].chance > next[stop].chance) stop = same;
            } else if (next[n].informed > next[same].informed) {
                next[n].chance = next[same].chance, next[n].outlook = next[same].outlook;
                next[same] = next[n];
            }
        }
        /* The beam holds the best stop, and then the best outlooks. */
        for (size = 0; size <= width && size < kept; size++) {
            beam[size] = next[stop], next[stop].outlook = -1;
            for (int n = 0; n < kept; n++)
                if (next[n].outlook > next[stop].outlook) stop = n;
        }
    }
    return best;
}

/* ---- Games ---- */

static float *inputs;
static int64_t *output, *follows;
static int rows, open_rows[2][MOST_PLANS], open_count[2];

static void note(int player, const State *s, int which) {
    float found[MOST_INPUTS];
    int count = features(s, found);
    memcpy(inputs + (int64_t)rows * count, found, count * sizeof(float));
    output[rows] = which, open_rows[player][open_count[player]++] = rows++;
}

static void close_rows(int player, int next) {
    while (open_count[player]) follows[open_rows[player][--open_count[player]]] = next;
}

/* Plan, and play until something new is seen. Returns whether the turn goes on. */
static int plan_and_play(State *s, int player, int width, int wild_percent) {
    s->blanks = s->deck ? s->deck | (s->hands[1] & ~s->shown) : 0;
    Plan plan = best_plan(s, width);
    note(player, s, GOING_ON);
    if (!plan.chance) return 0;
    if (plan.length > 1) {
        State middle = *s;
        for (int n = 0, end = 1 + below(plan.length - 1); n < end; n++) play(&middle, plan.plays[n], 1);
        note(player, &middle, GOING_ON);
    }
    close_rows(player, rows);
    note(player, &plan.state, STOPPING);
    Play plays[MOST_PLANS];
    int listed = below(100) < wild_percent ? list_plays(s, plays) : 0;
    if (listed) {
        close_rows(player, NOTHING);
        play(s, plays[below(listed)], 0);
        return 1;
    }
    for (int n = 0; n < plan.length; n++) {
        int draws = s->draws_left;
        play(s, plan.plays[n], 0);
        /* After a discard, the rest of the plan may lack its card. */
        if (s->draws_left != draws || plan.plays[n].type >= DRAW_THREE) return 1;
    }
    return 0;
}

static void turn_the_table(State *s) {
    State old = *s;
    for (int n = 0; n < 2; n++) {
        s->hands[n] = old.hands[!n];
        memcpy(s->columns[n], old.columns[!n], sizeof old.columns[n]);
    }
}

/* Hints are also asked for positions that good play never reaches. */
static void make_up_a_side(State *s) {
    for (Cards *column = s->columns[0]; column < s->columns[0] + 3; column++)
        for (int size = below(2 + below(3)), by_rank = below(3); size; size--) {
            Cards fits = shape(s, *column).accepts & s->deck;
            Cards card = any_of(*column && by_rank ? fits & OF_RANK(LOWEST(*column)) : fits);
            *column |= card, s->deck -= card;
        }
    draw(s, below(6), 0);
    if (!below(4)) s->shown |= s->hands[0];
    for (int dead = below(2) * below(8); dead; dead--) s->deck &= ~(s->pile |= any_of(s->deck));
}

/* Fills the arrays with whole games until they hold `least` rows, and returns how many they hold. */
int self_play(const float *first, const float *second, int width, int wild_percent, int least,
              float *inputs_out, int64_t *output_out, int64_t *follows_out, int64_t *games) {
    first_layer = first, second_layer = second;
    inputs = inputs_out, output = output_out, follows = follows_out;
    for (rows = 0; rows < least; ++*games) {
        State s = {.deck = FACES | JOKERS, .max_draws = 3, .turn_draws = 1};
        int is_made_up = below(2);
        if (!below(is_made_up ? 3 : 8)) s.max_draws = below(6), s.turn_draws = below(3) ? 1 : below(5);
        int is_free[2] = {below(2), below(2)}, winner = -1;
        for (int n = 0; n < 2; n++) is_made_up ? make_up_a_side(&s) : draw(&s, 5, 0), turn_the_table(&s);
        for (int turn = 0; turn < MOST_TURNS && winner < 0; turn++) {
            s.is_free = is_free[turn % 2], s.draws_left = s.max_draws;
            draw(&s, turn ? s.turn_draws : 0, 0);
            while (plan_and_play(&s, turn % 2, width, wild_percent)) {}
            turn_the_table(&s);
            if (leads_two(&s, 0)) winner = !(turn % 2);
        }
        for (int n = 0; n < 2; n++) close_rows(n, winner < 0 ? UNFINISHED : winner == n ? WON : LOST);
    }
    return rows;
}

/*
 * Each vertex has two sums that come to its size: that of the cost coming in, and that of the cost
 * going out. Each estimate is a term in two sums, so the estimates are the edges of a graph of
 * sums. A sum with one estimate left proves that estimate exact, which may leave only one in its
 * other sum, and so on.
 */
#include "stacks/network.h"

typedef struct EstimatedTerm {
    uint32_t sums[2];
    uint32_t owner;
    unsigned figure; /* the ESTIMATED_ bit of the vertex `owner`; 0 if `owner` is an edge */
} EstimatedTerm;

typedef struct ConservedSum {
    uint32_t unknown_count;
    /* This is the XOR of the unknown terms' numbers, and so the number of the last one left. */
    uint32_t unknowns;
    bool is_uneven;
} ConservedSum;

/* A self cost is in only one sum. NO_SUM stands for its other sum, and is never solved. */
enum { NO_SUM, SUM_OF_STARTS, FIRST_OF_VERTICES };

static uint32_t sum_in(VertexId vertex) {
    return FIRST_OF_VERTICES + 2 * vertex;
}

static uint32_t sum_out(VertexId vertex) {
    return sum_in(vertex) + 1;
}

typedef ARRAY(EstimatedTerm) EstimatedTerms;

static EstimatedTerms list_estimates(Arena *arena, const Network *network, uint32_t sum_of_starts) {
    EstimatedTerms terms = {0};
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const EstimatedTerm own[] = {{{sum_of_starts, sum_in(v)}, v, ESTIMATED_START},
                                     {{sum_in(v), sum_out(v)}, v, ESTIMATED_SIZE},
                                     {{sum_out(v), NO_SUM}, v, ESTIMATED_SELF}};
        for (size_t i = 0; i < COUNT_OF(own); i++)
            if (network->vertices.at[v].estimated & own[i].figure)
                PUSH(arena, terms, own[i]);
    }
    for (EdgeId e = 0; e < network->edges.count; e++) {
        const Edge *edge = &network->edges.at[e];
        if (edge->accuracy == ACCURACY_ESTIMATE && edge->from != edge->to)
            PUSH(arena, terms, (EstimatedTerm){{sum_out(edge->from), sum_in(edge->to)}, e, 0});
    }
    return terms;
}

/* Marks the sums that prove nothing, since they lack a term or were upset by rounding in a loop. */
static void mark_uneven_sums(const Network *network, const Load *load, ConservedSum *sums) {
    uint64_t unspent = 0; /* These sums may wrap, which does not affect their equality. */
    for (VertexId v = 0; v < network->vertices.count; v++) {
        uint64_t in = (uint64_t)load->start[v];
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            in += (uint64_t)load->edge[e];
        const bool has_gap = network->vertices.at[v].estimated & ESTIMATED_GAP;
        sums[sum_in(v)].is_uneven |= has_gap || in != (uint64_t)load->size[v];
        sums[sum_out(v)].is_uneven = has_gap;
        unspent += (uint64_t)load->start[v] - (uint64_t)load->self[v] - (uint64_t)load->stray[v];
    }
    sums[SUM_OF_STARTS].is_uneven |= unspent != 0;
}

void network_prove_exact(Arena *arena, Network *network, Accuracy total) {
    Arena *scratch = arena_child(arena);
    const EstimatedTerms terms =
        list_estimates(scratch, network, total == ACCURACY_EXACT ? SUM_OF_STARTS : NO_SUM);
    const uint32_t sum_count = sum_in(network->vertices.count);
    ConservedSum *sums = NEW(scratch, ConservedSum, sum_count);
    for (uint32_t t = 0; t < terms.count; t++) {
        for (int end = 0; end < 2; end++) {
            sums[terms.at[t].sums[end]].unknown_count++;
            sums[terms.at[t].sums[end]].unknowns ^= t;
        }
    }
    for (uint32_t i = 0; i < network->load_count; i++)
        mark_uneven_sums(network, &network->loads[i], sums);
    for (uint32_t first = 0; terms.count > 0 && first < sum_count; first++) {
        for (uint32_t at = first;
             at != NO_SUM && sums[at].unknown_count == 1 && !sums[at].is_uneven;) {
            const uint32_t solved = sums[at].unknowns;
            const EstimatedTerm *term = &terms.at[solved];
            if (term->figure)
                network->vertices.at[term->owner].estimated &= (uint8_t)~term->figure;
            else
                network->edges.at[term->owner].accuracy = ACCURACY_EXACT;
            sums[at].unknown_count = 0;
            at = term->sums[term->sums[0] == at];
            sums[at].unknown_count--;
            sums[at].unknowns ^= solved;
        }
    }
    arena_release(scratch);
}

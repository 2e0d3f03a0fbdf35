/*
 * Each vertex has two sums that come to its size, of what comes in and of what goes out. An
 * estimate is a term in two sums, so the estimates form a graph, and this plucks its leaves.
 */
#include "stacks/network.h"

typedef struct EstimatedTerm {
    uint32_t sums[2];
    uint32_t owner;
    unsigned figure; /* the bit of that vertex; or 0, and the owner is an edge */
} EstimatedTerm;

typedef struct ConservedSum {
    uint32_t unknown_count;
    uint32_t unknowns; /* their numbers in exclusive or, which is the number of the last one */
    bool is_uneven;
} ConservedSum;

/* Self costs are in one sum only. They have this for their other, which is never solved. */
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
        if (edge->estimated && edge->from != edge->to)
            PUSH(arena, terms, (EstimatedTerm){{sum_out(edge->from), sum_in(edge->to)}, e, 0});
    }
    return terms;
}

/* A sum says nothing of its last term if it lacks another, or if rounding in a loop left it off. */
static void mark_uneven_sums(const Network *network, const Load *load, ConservedSum *sums) {
    uint64_t unspent = 0; /* these may wrap, which does not matter to equality */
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
                network->edges.at[term->owner].estimated = false;
            sums[at].unknown_count = 0;
            at = term->sums[term->sums[0] == at];
            sums[at].unknown_count--;
            sums[at].unknowns ^= solved;
        }
    }
    arena_release(scratch);
}

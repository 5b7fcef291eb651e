#include "prices/allocation.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/edmonds_karp_max_flow.hpp>
#include <boost/graph/successive_shortest_path_nonnegative_weights.hpp>
#include <map>

namespace fabricbom::core {
namespace {

/// From a source through the stocks and the needs to a sink.
class SupplyNetwork {
 public:
  using Arc = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor;
  static constexpr std::size_t source = 0;
  static constexpr std::size_t sink = 1;

  explicit SupplyNetwork(std::span<const Count> stocks) : graph(2 + stocks.size()) {
    for (std::size_t stock = 0; stock < stocks.size(); ++stock) add_arc(source, 2 + stock, stocks[stock], 0);
  }

  /// Returns the arcs from its stocks.
  std::vector<Arc> add_need(Count pieces, std::span<const Suited> suited) {
    const std::size_t need = boost::add_vertex(graph);
    add_arc(need, sink, pieces, 0);
    std::vector<Arc> arcs;
    for (const Suited own : suited) arcs.push_back(add_arc(2 + own.stock, need, pieces, own.cost));
    return arcs;
  }

  [[nodiscard]] Count flow(Arc arc) const {
    return boost::get(boost::edge_capacity, graph, arc) - boost::get(boost::edge_residual_capacity, graph, arc);
  }

  // Boost adds up the distances of unreachable vertices, which would overflow an integer. Whole costs stay exact.
  boost::adjacency_list<
      boost::vecS, boost::vecS, boost::directedS, boost::no_property,
      boost::property<
          boost::edge_capacity_t, Count,
          boost::property<boost::edge_residual_capacity_t, Count,
                          boost::property<boost::edge_reverse_t, Arc, boost::property<boost::edge_weight_t, double>>>>>
      graph;

 private:
  Arc add_arc(std::size_t from, std::size_t to, Count capacity, Count cost) {
    const Arc forth = boost::add_edge(from, to, graph).first;
    const Arc back = boost::add_edge(to, from, graph).first;
    boost::put(boost::edge_capacity, graph, forth, capacity);
    boost::put(boost::edge_weight, graph, forth, static_cast<double>(cost));
    boost::put(boost::edge_weight, graph, back, -static_cast<double>(cost));
    boost::put(boost::edge_reverse, graph, forth, back);
    boost::put(boost::edge_reverse, graph, back, forth);
    return forth;
  }
};

}  // namespace

Allocation allocate(std::span<const Count> stocks, std::span<const Count> needs,
                    std::span<const std::vector<Suited>> suited) {
  SupplyNetwork network(stocks);
  std::vector<std::vector<SupplyNetwork::Arc>> arcs;
  for (std::size_t need = 0; need < needs.size(); ++need)
    arcs.push_back(
        network.add_need(needs[need], needs[need] > 0 ? std::span(suited[need]) : std::span<const Suited>()));
  boost::successive_shortest_path_nonnegative_weights(network.graph, SupplyNetwork::source, SupplyNetwork::sink);
  Allocation result{.open = {needs.begin(), needs.end()}, .used = std::vector<Count>(stocks.size())};
  for (std::size_t need = 0; need < needs.size(); ++need) {
    std::vector<Count>& pieces = result.pieces.emplace_back(suited[need].size());
    for (std::size_t index = 0; index < arcs[need].size(); ++index) {
      pieces[index] = network.flow(arcs[need][index]);
      result.open[need] -= pieces[index];
      result.used[suited[need][index].stock] += pieces[index];
    }
  }
  return result;
}

Count pieces_open(std::span<const Count> stocks, std::span<const Count> needs,
                  std::span<const std::vector<Suited>> suited) {
  // Needs that the same stocks suit are one.
  std::map<std::vector<Suited>, Count> merged;
  Count all = 0;
  for (std::size_t need = 0; need < needs.size(); ++need) {
    if (needs[need] == 0) continue;
    std::vector<Suited> any_cost = suited[need];
    for (Suited& own : any_cost) own.cost = 0;
    merged[std::move(any_cost)] += needs[need];
    all += needs[need];
  }
  SupplyNetwork network(stocks);
  for (const auto& [own, pieces] : merged) network.add_need(pieces, own);
  return all - boost::edmonds_karp_max_flow(network.graph, SupplyNetwork::source, SupplyNetwork::sink);
}

}  // namespace fabricbom::core

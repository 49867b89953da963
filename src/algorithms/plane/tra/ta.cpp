// Triangulation A* (Demyen and Buro, 2006): a channel grows by one triangle at a time.

#include <functional>

#include "algorithms/plane/tra/channel_search.hpp"

namespace navbench {
namespace {

class TriangulationAStar final : public MeshPlanner {
 public:
  TriangulationAStar(World& world, const Settings& settings) : MeshPlanner(world), search_(nav(), settings) {}

 private:
  using NodeId = ChannelSearch::NodeId;

  bool connect(const MeshQuery& query, const SearchClock& clock, Answer& answer) override {
    search_.begin(query, clock, answer);
    for (const EdgeId way_out : edges_of(query.start.triangle)) {
      if (nav().width(way_out) < query.width) continue;
      const EdgeId entry = mesh().twin(way_out);
      search_.offer(ChannelSearch::kRoot, entry, entry, search_.chains().open(mesh(), entry));
    }
    return search_.run([&](NodeId id) { expand(id, query.width); }, std::bind_front(&TriangulationAStar::unfold, this));
  }

  void sketch(Sketch& sketch) override {
    sketch_channel(search_.sketch(std::bind_front(&TriangulationAStar::unfold, this), sketch), sketch);
  }

  void unfold(NodeId id, std::vector<EdgeId>& channel) const { channel.push_back(search_.node(id).entry); }

  void expand(NodeId id, double width) {
    const EdgeId entered = search_.node(id).entry;
    for (const EdgeId way_out : {next(entered), previous(entered)}) {
      if (nav().width(way_out) < width) continue;
      const EdgeId entry = mesh().twin(way_out);
      Funnel funnel = search_.node(id).funnel;
      search_.chains().add(funnel, vertex_between(mesh(), entered, entry));
      search_.offer(id, entry, entry, funnel);
    }
  }

  ChannelSearch search_;
};

}  // namespace

Algorithm ta_algorithm() {
  return {"ta",
          Model::plane,
          "TA*: anytime search over triangles",
          "optimal where proven; f=inf goes on until then",
          kInfinity,
          ChannelSearch::parameters(),
          construct<TriangulationAStar>};
}

}  // namespace navbench

#include "io/maps/tiled/level.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/value_grid.hpp"

namespace navbench::tiled {
namespace {

namespace fs = std::filesystem;

struct Tileset {
  std::map<std::int64_t, Labels> labels;  // by the id within the set
  std::string alignment;
};
using Tilesets = std::map<std::int64_t, const Tileset*>;  // by their first id

struct Template {
  Node object;
  Tilesets tilesets;
};

class LevelReader {
 public:
  explicit LevelReader(TextFile&& file) : name_(file.name()), map_(read_document(std::move(file))) {}

  Level run() {
    try {
      read_map();
    } catch (const InputError& error) {
      throw InputError(name_, line_, place_ + error.what());
    }
    return std::move(level_);
  }

 private:
  void enter(const Node& node, std::string place) {
    if (node.contains("line") && node["line"].is_number_unsigned()) line_ = node["line"].get<std::size_t>();
    place_ = std::move(place);
  }

  void read_map() {
    enter(map_, "");
    const std::string orientation = text_at(map_, "orientation");
    if (text_at(map_, "type") == "tileset" || orientation.empty())
      throw InputError("this is no map of Tiled, though it may be a tileset; give the .tmx or .tmj file");
    if (orientation != "orthogonal")
      throw InputError(fmt::format("this map is {}, but navbench searches square cells; give an orthogonal map",
                                   quote(orientation)));
    level_.is_infinite = text_at(map_, "infinite") == "1" || text_at(map_, "infinite") == "true";
    level_.width = integer_at(map_, "width");
    level_.height = integer_at(map_, "height");
    if (!level_.is_infinite) require_allowed_size(level_.width, level_.height);
    tile_size_ = {number_at(map_, "tilewidth"), number_at(map_, "tileheight")};
    if (std::min(tile_size_.x, tile_size_.y) < 1)
      throw InputError("a tile needs a size of a pixel or more; save the map again");
    for (const Node& reference : list_at(map_, "tilesets")) {
      enter(reference, "");
      add_tileset(reference, name_, tilesets_);
    }
    for (const auto& [first, tileset] : tilesets_) {
      for (const auto& [id, labels] : tileset->labels)
        level_.tile_labels[static_cast<std::uint32_t>(first + id)] = labels;
    }
    read_layers(map_, {}, {});
  }

  Node read_companion(const fs::path& file, std::string_view kind) {
    if (std::error_code absent; !fs::is_regular_file(file, absent))
      throw InputError(
          fmt::format("the {} '{}' is missing; put it there, or embed it in the map", kind, file.string()));
    level_.companions.push_back(file);
    return read_document(TextFile(file));
  }

  void add_tileset(const Node& reference, const fs::path& from, Tilesets& tilesets) {
    const std::string source = text_at(reference, "source");
    const fs::path file = (from.parent_path() / source).lexically_normal();
    const auto [known, is_new] =
        known_tilesets_.try_emplace(source.empty() ? fmt::to_string(known_tilesets_.size()) + '\0' : file.string());
    tilesets[integer_at(reference, "firstgid")] = &known->second;
    if (!is_new) return;
    const Node outside = source.empty() ? Node() : read_companion(file, "tileset");
    const Node& tileset = source.empty() ? reference : outside;
    known->second.alignment = text_at(tileset, "objectalignment");
    for (const Node& tile : list_at(tileset, "tiles"))
      add_properties(tile, true, known->second.labels[integer_at(tile, "id")]);
  }

  // A later property replaces one of the same name.
  void add_properties(const Node& node, bool type_is_class, Labels& labels) {
    const auto set = [&](const std::string& key, const std::string& value) {
      std::erase_if(labels, [&](const std::string& label) { return label.starts_with(key + "="); });
      level_.properties.insert(labels.emplace_back(key + "=" + value));
    };
    for (const Node& property : list_at(node, "properties")) set(text_at(property, "name"), text_at(property, "value"));
    // Tiled has called it by both names.
    for (const std::string& value : {text_at(node, "class"), type_is_class ? text_at(node, "type") : ""}) {
      if (!value.empty()) set("class", value);
    }
  }

  void read_layers(const Node& group, const Labels& inherited, Point group_offset) {
    for (const Node& node : list_at(group, "layers")) {
      const std::string name = text_at(node, "name");
      const std::string type = text_at(node, "type");
      enter(node, fmt::format("layer {}: ", quote(name)));
      if (type == "imagelayer") continue;
      Layer layer{inherited};
      level_.layer_names.push_back(layer.labels.emplace_back(name));
      add_properties(node, false, layer.labels);
      const Point offset = group_offset + Point{number_at(node, "offsetx", 0) / tile_size_.x,
                                                number_at(node, "offsety", 0) / tile_size_.y};
      if (type == "group") {
        read_layers(node, layer.labels, offset);
      } else if (type == "objectgroup") {
        for (const Node& object : list_at(node, "objects")) layer.objects.push_back(read_object(object, offset));
      } else if (type != "tilelayer") {
        throw InputError(fmt::format("unknown type {}; save the map again", quote(type)));
      } else if (level_.is_infinite) {
        for (const Node& chunk : list_at(node, "chunks")) layer.chunks.push_back(read_chunk(node, chunk, offset));
      } else {
        layer.chunks.push_back(read_chunk(node, node, offset));
      }
      level_.layers.push_back(std::move(layer));
    }
  }

  // A layer that is drawn with an offset counts for the cells that its tiles cover most.
  Chunk read_chunk(const Node& layer, const Node& chunk, Point offset) {
    const std::int64_t width = integer_at(chunk, "width");
    const std::int64_t height = integer_at(chunk, "height");
    require_allowed_size(width, height);
    if ((tile_count_ += width * height) > kMaxCells / 2)
      throw InputError(fmt::format("the layers may have {} tiles together; remove some", kMaxCells / 2));
    return {integer_at(chunk, "x", 0) + std::llround(offset.x), integer_at(chunk, "y", 0) + std::llround(offset.y),
            width, read_tile_ids(layer, chunk, width * height)};
  }

  const Template& template_of(const Node& object) {
    const std::string source = text_at(object, "template");
    const auto [known, is_new] = templates_.try_emplace(source, Template{Node::object()});
    if (!is_new || source.empty()) return known->second;
    const fs::path file = (name_.parent_path() / source).lexically_normal();
    const Node document = read_companion(file, "template");
    const auto each = [&](const char* key, const char* xml_key) {
      return document.contains(key) ? Node::array({document[key]}) : list_at(document, xml_key);
    };
    for (const Node& reference : each("tileset", "tilesets")) add_tileset(reference, file, known->second.tilesets);
    const Node objects = each("object", "objects");
    if (objects.empty() || !objects[0].is_object())
      throw InputError(fmt::format("the template '{}' has no object; save it again", file.string()));
    known->second.object = objects[0];
    return known->second;
  }

  Object read_object(const Node& node, Point offset) {
    enter(node, place_);
    if (!node.is_object()) throw InputError("expected an object; save the map again");
    const Template& base = template_of(node);
    Node merged = base.object;
    merged.update(node);
    Object object;
    std::string alignment;
    const std::int64_t id = integer_at(merged, "gid", 0) & kTileIdMask;
    const Tilesets& tilesets = node.contains("gid") ? tilesets_ : base.tilesets;
    if (const auto after = tilesets.upper_bound(id); id != 0 && after != tilesets.begin()) {
      const auto& [first, tileset] = *std::prev(after);
      if (tileset->labels.contains(id - first)) object.labels = tileset->labels.at(id - first);
      alignment = tileset->alignment;
    }
    if (node.contains("gid")) object.labels.push_back(fmt::to_string(id));
    add_properties(base.object, true, object.labels);
    add_properties(node, true, object.labels);
    object.shape = shape_of(merged, alignment);
    for (Point& point : object.shape.points) point = Point{point.x / tile_size_.x, point.y / tile_size_.y} + offset;
    return object;
  }

  fs::path name_;
  Node map_;
  std::size_t line_ = 1;
  std::string place_;
  Level level_;
  Point tile_size_;
  std::int64_t tile_count_ = 0;
  std::map<std::string, Tileset> known_tilesets_;
  Tilesets tilesets_;
  std::map<std::string, Template> templates_;
};

}  // namespace

Level read_level(TextFile file) { return LevelReader(std::move(file)).run(); }

}  // namespace navbench::tiled

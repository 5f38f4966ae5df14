#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace topoprint {

struct ModelData;

/// Everything that is fitted to data: weights, and what turns a score into a false match rate. It never
/// changes, so copies are cheap. See docs/models.md.
class Model {
 public:
  /// The model that ships with the library.
  Model();
  explicit Model(ModelData data);

  /// Reads a file from `topoprint train`. Throws `bad_model` for anything else, or for a later format.
  static Model from_json(std::string_view json);
  [[nodiscard]] std::string to_json() const;

  [[nodiscard]] const ModelData& data() const { return *data_; }

 private:
  std::shared_ptr<const ModelData> data_;
};

}  // namespace topoprint

#include "engine/protocol.h"

#include <sstream>

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace kernelpad {

// Writes and reads every plain struct of the project, so that no field can be forgotten.
template <typename Archive, typename Record>
  requires std::is_aggregate_v<Record>
void serialize(Archive& archive, Record& record) {
  boost::pfr::for_each_field(record, [&](auto& field) { archive(field); });
}

std::string encode(const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  return std::move(stream).str();
}

Message decode(const std::string& bytes) {
  std::istringstream stream(bytes);
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
}

}  // namespace kernelpad

// The responder of Noise_NNpsk0_25519_ChaChaPoly_SHA256 on the system's libsodium, so that the host build needs no
// download. The names follow section 5 of the Noise specification. A device uses the real noise-c.

#include <noise/protocol.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace {

constexpr size_t KEY_SIZE = 32;
constexpr size_t TAG_SIZE = crypto_aead_chacha20poly1305_ietf_ABYTES;
constexpr std::string_view PROTOCOL_NAME = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";

using Key = std::array<uint8_t, KEY_SIZE>;
using Bytes = std::span<const uint8_t>;

Key hmac(const Key &key, Bytes first, Bytes second = {}) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  crypto_auth_hmacsha256_update(&state, first.data(), first.size());
  crypto_auth_hmacsha256_update(&state, second.data(), second.size());
  Key result;
  crypto_auth_hmacsha256_final(&state, result.data());
  return result;
}

std::array<Key, 3> hkdf(const Key &chaining_key, Bytes input) {
  const Key secret = hmac(chaining_key, input);
  std::array<Key, 3> outputs;
  Bytes previous;
  uint8_t counter = 0;
  for (Key &output : outputs) {
    counter++;
    output = hmac(secret, previous, {&counter, 1});
    previous = output;
  }
  return outputs;
}

}  // namespace

struct NoiseCipherState_s {
  Key key{};
  uint64_t counter{0};

  std::array<uint8_t, 12> nonce() const {
    std::array<uint8_t, 12> nonce{};
    for (size_t i = 0; i < sizeof(this->counter); i++)
      nonce[4 + i] = static_cast<uint8_t>(this->counter >> 8 * i);
    return nonce;
  }

  int encrypt(NoiseBuffer &buffer, Bytes ad) {
    if (buffer.size + TAG_SIZE > buffer.max_size)
      return NOISE_ERROR_INVALID_LENGTH;
    crypto_aead_chacha20poly1305_ietf_encrypt(buffer.data, nullptr, buffer.data, buffer.size, ad.data(), ad.size(),
                                              nullptr, this->nonce().data(), this->key.data());
    buffer.size += TAG_SIZE;
    this->counter++;
    return NOISE_ERROR_NONE;
  }

  int decrypt(NoiseBuffer &buffer, Bytes ad) {
    if (crypto_aead_chacha20poly1305_ietf_decrypt(buffer.data, nullptr, nullptr, buffer.data, buffer.size, ad.data(),
                                                  ad.size(), this->nonce().data(), this->key.data()) != 0)
      return NOISE_ERROR_MAC_FAILURE;
    buffer.size -= TAG_SIZE;
    this->counter++;
    return NOISE_ERROR_NONE;
  }
};

struct NoiseHandshakeState_s {
  Key hash{};
  Key chaining_key{};
  Key psk{};
  Key private_key{};
  Key remote_key{};
  NoiseCipherState cipher;
  int action{NOISE_ACTION_FAILED};

  void mix_hash(Bytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, this->hash.data(), this->hash.size());
    crypto_hash_sha256_update(&state, data.data(), data.size());
    crypto_hash_sha256_final(&state, this->hash.data());
  }

  void mix_key(Bytes input) {
    const auto outputs = hkdf(this->chaining_key, input);
    this->chaining_key = outputs[0];
    this->cipher = {outputs[1]};
  }

  void mix_key_and_hash(Bytes input) {
    const auto outputs = hkdf(this->chaining_key, input);
    this->chaining_key = outputs[0];
    this->mix_hash(outputs[1]);
    this->cipher = {outputs[2]};
  }

  /// The token "e", which in a handshake with a PSK also goes into the key.
  void mix_ephemeral(Bytes public_key) {
    this->mix_hash(public_key);
    this->mix_key(public_key);
  }
};

int noise_cipherstate_encrypt(NoiseCipherState *cipher, NoiseBuffer *buffer) { return cipher->encrypt(*buffer, {}); }

int noise_cipherstate_decrypt(NoiseCipherState *cipher, NoiseBuffer *buffer) { return cipher->decrypt(*buffer, {}); }

size_t noise_cipherstate_get_mac_length(const NoiseCipherState *) { return TAG_SIZE; }

int noise_cipherstate_free(NoiseCipherState *cipher) {
  delete cipher;
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_new_by_id(NoiseHandshakeState **state, const NoiseProtocolId *, int) {
  if (sodium_init() < 0)
    return NOISE_ERROR_SYSTEM;
  auto *created = new NoiseHandshakeState();
  crypto_hash_sha256(created->hash.data(), reinterpret_cast<const uint8_t *>(PROTOCOL_NAME.data()),
                     PROTOCOL_NAME.size());
  created->chaining_key = created->hash;
  randombytes_buf(created->private_key.data(), KEY_SIZE);
  *state = created;
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_set_pre_shared_key(NoiseHandshakeState *state, const uint8_t *key, size_t size) {
  if (size != KEY_SIZE)
    return NOISE_ERROR_INVALID_LENGTH;
  std::copy_n(key, size, state->psk.begin());
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_set_prologue(NoiseHandshakeState *state, const void *prologue, size_t size) {
  state->mix_hash({static_cast<const uint8_t *>(prologue), size});
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_set_local_ephemeral(NoiseHandshakeState *state, const uint8_t *private_key,
                                             size_t private_size, const uint8_t *, size_t) {
  if (private_size != KEY_SIZE)
    return NOISE_ERROR_INVALID_LENGTH;
  std::copy_n(private_key, private_size, state->private_key.begin());
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_start(NoiseHandshakeState *state) {
  state->action = NOISE_ACTION_READ_MESSAGE;
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_get_action(const NoiseHandshakeState *state) { return state->action; }

// -> psk, e
int noise_handshakestate_read_message(NoiseHandshakeState *state, NoiseBuffer *message, NoiseBuffer *) {
  if (state == nullptr || state->action != NOISE_ACTION_READ_MESSAGE)
    return NOISE_ERROR_INVALID_STATE;
  state->action = NOISE_ACTION_FAILED;
  if (message->size < KEY_SIZE + TAG_SIZE)
    return NOISE_ERROR_INVALID_LENGTH;
  state->mix_key_and_hash(state->psk);
  std::copy_n(message->data, KEY_SIZE, state->remote_key.begin());
  state->mix_ephemeral(state->remote_key);

  NoiseBuffer payload;
  noise_buffer_set_input(payload, message->data + KEY_SIZE, message->size - KEY_SIZE);
  const Key ad = state->hash;
  state->mix_hash({payload.data, payload.size});
  const int error = state->cipher.decrypt(payload, ad);
  if (error == NOISE_ERROR_NONE)
    state->action = NOISE_ACTION_WRITE_MESSAGE;
  return error;
}

// <- e, ee
int noise_handshakestate_write_message(NoiseHandshakeState *state, NoiseBuffer *message, const NoiseBuffer *) {
  if (state == nullptr || state->action != NOISE_ACTION_WRITE_MESSAGE)
    return NOISE_ERROR_INVALID_STATE;
  state->action = NOISE_ACTION_FAILED;
  if (message->max_size < KEY_SIZE + TAG_SIZE)
    return NOISE_ERROR_INVALID_LENGTH;
  crypto_scalarmult_base(message->data, state->private_key.data());
  state->mix_ephemeral({message->data, KEY_SIZE});
  Key shared;
  if (crypto_scalarmult(shared.data(), state->private_key.data(), state->remote_key.data()) != 0)
    return NOISE_ERROR_INVALID_PUBLIC_KEY;
  state->mix_key(shared);

  NoiseBuffer payload;
  noise_buffer_set_output(payload, message->data + KEY_SIZE, TAG_SIZE);
  state->cipher.encrypt(payload, state->hash);
  message->size = KEY_SIZE + payload.size;
  state->action = NOISE_ACTION_SPLIT;
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_split(NoiseHandshakeState *state, NoiseCipherState **send, NoiseCipherState **receive) {
  if (state == nullptr || state->action != NOISE_ACTION_SPLIT)
    return NOISE_ERROR_INVALID_STATE;
  const auto keys = hkdf(state->chaining_key, {});
  *receive = new NoiseCipherState{keys[0]};
  *send = new NoiseCipherState{keys[1]};
  return NOISE_ERROR_NONE;
}

int noise_handshakestate_free(NoiseHandshakeState *state) {
  delete state;
  return NOISE_ERROR_NONE;
}

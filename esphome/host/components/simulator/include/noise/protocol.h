#pragma once

// The part of noise-c's interface that ESPHome uses. noise.cpp implements it for the host build alone.

#include <cstddef>
#include <cstdint>

enum {
  NOISE_ERROR_NONE,
  NOISE_ERROR_NO_MEMORY,
  NOISE_ERROR_UNKNOWN_ID,
  NOISE_ERROR_UNKNOWN_NAME,
  NOISE_ERROR_MAC_FAILURE,
  NOISE_ERROR_NOT_APPLICABLE,
  NOISE_ERROR_SYSTEM,
  NOISE_ERROR_REMOTE_KEY_REQUIRED,
  NOISE_ERROR_LOCAL_KEY_REQUIRED,
  NOISE_ERROR_PSK_REQUIRED,
  NOISE_ERROR_INVALID_LENGTH,
  NOISE_ERROR_INVALID_PARAM,
  NOISE_ERROR_INVALID_STATE,
  NOISE_ERROR_INVALID_NONCE,
  NOISE_ERROR_INVALID_PRIVATE_KEY,
  NOISE_ERROR_INVALID_PUBLIC_KEY,
  NOISE_ERROR_INVALID_FORMAT,
  NOISE_ERROR_INVALID_SIGNATURE,
};
enum { NOISE_ACTION_FAILED, NOISE_ACTION_READ_MESSAGE, NOISE_ACTION_WRITE_MESSAGE, NOISE_ACTION_SPLIT };
enum {
  NOISE_DH_NONE,
  NOISE_DH_CURVE25519,
  NOISE_PREFIX_STANDARD,
  NOISE_PATTERN_NN,
  NOISE_MODIFIER_PSK0,
  NOISE_CIPHER_CHACHAPOLY,
  NOISE_HASH_SHA256,
  NOISE_ROLE_RESPONDER,
};

struct NoiseProtocolId {
  int prefix_id;
  int pattern_id;
  int modifier_ids[4];
  int dh_id;
  int cipher_id;
  int hash_id;
  int hybrid_id;
  int reserved[4];
};

struct NoiseBuffer {
  uint8_t *data;
  size_t size;
  size_t max_size;
};

inline void noise_buffer_init(NoiseBuffer &buffer) { buffer = {}; }
inline void noise_buffer_set_input(NoiseBuffer &buffer, uint8_t *data, size_t size) { buffer = {data, size, size}; }
inline void noise_buffer_set_output(NoiseBuffer &buffer, uint8_t *data, size_t max) { buffer = {data, 0, max}; }
inline void noise_buffer_set_inout(NoiseBuffer &buffer, uint8_t *data, size_t size, size_t max) {
  buffer = {data, size, max};
}

using NoiseCipherState = struct NoiseCipherState_s;
using NoiseHandshakeState = struct NoiseHandshakeState_s;

int noise_cipherstate_encrypt(NoiseCipherState *cipher, NoiseBuffer *buffer);
int noise_cipherstate_decrypt(NoiseCipherState *cipher, NoiseBuffer *buffer);
size_t noise_cipherstate_get_mac_length(const NoiseCipherState *cipher);
int noise_cipherstate_free(NoiseCipherState *cipher);

int noise_handshakestate_new_by_id(NoiseHandshakeState **state, const NoiseProtocolId *id, int role);
int noise_handshakestate_set_pre_shared_key(NoiseHandshakeState *state, const uint8_t *key, size_t size);
int noise_handshakestate_set_prologue(NoiseHandshakeState *state, const void *prologue, size_t size);
int noise_handshakestate_set_local_ephemeral(NoiseHandshakeState *state, const uint8_t *private_key,
                                             size_t private_size, const uint8_t *public_key, size_t public_size);
int noise_handshakestate_start(NoiseHandshakeState *state);
int noise_handshakestate_get_action(const NoiseHandshakeState *state);
int noise_handshakestate_read_message(NoiseHandshakeState *state, NoiseBuffer *message, NoiseBuffer *payload);
int noise_handshakestate_write_message(NoiseHandshakeState *state, NoiseBuffer *message, const NoiseBuffer *payload);
int noise_handshakestate_split(NoiseHandshakeState *state, NoiseCipherState **send, NoiseCipherState **receive);
int noise_handshakestate_free(NoiseHandshakeState *state);

package wire

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const (
	// MaxRecord is the most bytes that one record carries. With its overhead and a
	// message's header it fits one of the kernel's largest packets; 64 KiB takes two.
	MaxRecord = 63 << 10

	headerSize = 8
	tagSize    = 16
	overhead   = headerSize + tagSize

	// lastRecord stands in a header in place of a size. It ends the stream.
	lastRecord = 1 << 31

	// bytesPerKey counts overhead too, so a key seals about 2^32 blocks at most,
	// whatever the records' sizes. TLS 1.3 allows it 2^34.5.
	bytesPerKey = 1 << 36
)

// ErrTampered means that what arrived is not what the peer sent. Nothing of that
// record or of any later one is passed on.
var ErrTampered = errors.New("a record failed authentication: bytes were changed, dropped or replayed on the way")

// A keyStream holds the key and nonces of one direction of a connection. Both
// ends count the same records, so they change keys together without a word.
type keyStream struct {
	aead    cipher.AEAD
	next    []byte // the secret of the next key
	iv      [12]byte
	nonce   [12]byte
	records uint64 // under this key
	used    int64  // bytes, likewise
}

// advance returns the nonce for the next record, and sees to its key.
func (k *keyStream) advance(size int) []byte {
	if k.aead == nil || k.used >= bytesPerKey {
		k.rekey()
	}
	k.nonce = k.iv
	binary.LittleEndian.PutUint64(k.nonce[:], binary.LittleEndian.Uint64(k.iv[:])^k.records)
	k.records++
	k.used += int64(size + overhead)
	return k.nonce[:]
}

func (k *keyStream) rekey() {
	const keySize = 16
	material := must(hkdf.Expand(sha256.New, k.next, "record key", keySize+len(k.iv)+sha256.Size))
	key, iv, next := material[:keySize], material[keySize:], material[keySize+len(k.iv):]
	*k = keyStream{aead: must(cipher.NewGCM(must(aes.NewCipher(key)))), iv: [12]byte(iv), next: next}
}

// must is for calls that refuse only sizes other than the constant ones here.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A sealer turns bytes into records.
type sealer struct {
	keys    keyStream
	records []byte // sealed, and not yet written
}

// seal appends one record of at most MaxRecord bytes. word is its size, or lastRecord.
func (s *sealer) seal(word uint32, text []byte) {
	out := slices.Grow(s.records, overhead+len(text))
	out = binary.LittleEndian.AppendUint64(out, uint64(^word)<<32|uint64(word))
	nonce := s.keys.advance(len(text))
	// Seal's destination may not include the header. It has room, so the result is in place.
	sealed := s.keys.aead.Seal(out[len(out):], nonce, text, out[len(s.records):])
	s.records = out[:len(out)+len(sealed)]
}

// sealSome seals as much of text as one record holds, and returns how much that was.
func (s *sealer) sealSome(text []byte) int {
	n := min(len(text), MaxRecord)
	if n > 0 {
		s.seal(uint32(n), text[:n])
	}
	return n
}

// An opener turns records back into bytes.
type opener struct {
	keys       keyStream
	buffer     []byte
	start, end int    // of what has arrived in buffer and is still sealed
	text       []byte // opened in buffer, and not yet read
	err        error  // ErrTampered, or io.EOF after the last record
}

// pending returns the length of the next record, or of its header until that has
// arrived. A damaged header fails at once, so that nobody waits for bytes that
// were never sent.
func (o *opener) pending() int {
	if o.end-o.start < headerSize {
		return headerSize
	}
	header := o.buffer[o.start:]
	word := binary.LittleEndian.Uint32(header)
	if word != ^binary.LittleEndian.Uint32(header[4:]) || word > MaxRecord && word != lastRecord {
		o.err = ErrTampered
		return headerSize
	}
	return overhead + int(word&^lastRecord)
}

// missing returns how many more bytes the next record needs; none, if that is not positive.
func (o *opener) missing() int { return o.pending() - (o.end - o.start) }

// ready reports whether read can get on without more input.
func (o *opener) ready() bool { return len(o.text) > 0 || o.err != nil || o.missing() <= 0 }

// room returns where input belongs while the opener is not ready: at least the
// missing bytes. The caller adds what it puts there to end.
func (o *opener) room() []byte {
	// The buffer grows with the records, so a peer that sends little costs little.
	const least, most = 4 << 10, 2 * (MaxRecord + overhead)
	need, arrived := o.pending(), o.buffer[o.start:o.end]
	switch {
	case len(o.buffer) < max(2*need, least):
		o.buffer = make([]byte, min(max(4*need, least), most))
	case len(arrived) > 0 && o.start+need <= len(o.buffer):
		return o.buffer[o.end:]
	}
	o.start, o.end = 0, copy(o.buffer, arrived)
	return o.buffer[o.end:]
}

// read yields the bytes of the records that have arrived whole. A record that fits
// is opened straight into p, and one that fails may change p past n.
func (o *opener) read(p []byte) (n int, err error) {
	n = copy(p, o.text)
	o.text = o.text[n:]
	for n < len(p) && o.err == nil {
		length := o.pending()
		if o.err != nil || length > o.end-o.start {
			break
		}
		record := o.buffer[o.start:][:length]
		if length-overhead <= len(p)-n {
			n += len(o.open(p[n:], record))
		} else if n > 0 {
			break // the caller may have a better place for it
		} else {
			text := o.open(record[headerSize:], record)
			n = copy(p, text)
			o.text = text[n:]
		}
	}
	if n > 0 {
		return n, nil
	}
	return 0, o.err
}

// open puts a record's text at the start of dst.
func (o *opener) open(dst, record []byte) []byte {
	o.start += len(record)
	size := len(record) - overhead
	nonce := o.keys.advance(size)
	// Open may write to all of its destination's capacity, which would reach past a receive's buffer.
	text, err := o.keys.aead.Open(dst[:0:size], nonce, record[headerSize:], record[:headerSize])
	if err != nil {
		o.err = ErrTampered
	} else if binary.LittleEndian.Uint32(record) == lastRecord {
		o.err = io.EOF
	}
	return text
}

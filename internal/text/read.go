// Package text reads files as people save them, and makes text safe to compare and to show.
package text

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Limits that every reader shares.
const (
	// MaxSize is the most bytes in a file or an unpacked archive.
	MaxSize = 32 << 20
	// MaxDepth is the most levels of nesting in an expression or a document.
	MaxDepth = 200
)

// ReadBytes returns a file of at most MaxSize bytes. Its errors name the file.
func ReadBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, Unreadable(path, err)
	}
	if len(data) > MaxSize {
		return nil, Errorf(path, 0,
			"the file is larger than the limit of %d MiB; check that it is the right file", MaxSize>>20)
	}
	return data, nil
}

// Unreadable words an error of the file system for the author.
func Unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return &Error{File: path, Message: "there is no such file; check the path", cause: err}
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	message := "cannot be read: " + err.Error() + "; check the path and its permissions"
	return &Error{File: path, Message: message, cause: err}
}

// Read returns the decoded text of a file.
func Read(path string) (string, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return "", err
	}
	decoded, _ := Decode(data, nil)
	return decoded, nil
}

// Lines splits decoded text into lines. A final line feed opens no further line.
func Lines(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
}

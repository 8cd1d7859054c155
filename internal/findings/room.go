package findings

import (
	"encoding/json"
	"strconv"
)

// RoomID names a room. In JSON it is a number or a string, as in the game's format. The zero RoomID is no room, and null.
type RoomID struct {
	id       string
	numbered bool
}

// NumberedRoom returns the id of a room that has a number.
func NumberedRoom(number int) RoomID { return RoomID{strconv.Itoa(number), true} }

// NamedRoom returns the id of a room that has a name.
func NamedRoom(name string) RoomID { return RoomID{id: name} }

// String returns the number or name, or nothing.
func (r RoomID) String() string { return r.id }

// MarshalJSON implements [json.Marshaler].
func (r RoomID) MarshalJSON() ([]byte, error) {
	switch {
	case r.numbered:
		return []byte(r.id), nil
	case r.id == "":
		return []byte("null"), nil
	}
	return json.Marshal(r.id)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (r *RoomID) UnmarshalJSON(data []byte) error {
	if number, err := strconv.Atoi(string(data)); err == nil {
		*r = NumberedRoom(number)
		return nil
	}
	*r = RoomID{}
	return json.Unmarshal(data, &r.id)
}

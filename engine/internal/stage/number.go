package stage

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"sync"

	"awstest/internal/machine"
)

const (
	// maxDigits limits every number, written or computed: a few squarings would otherwise fill the memory.
	maxDigits = 10_000
	// firstHandle is the least magnitude that a variable does not hold as itself.
	firstHandle = machine.Max/4 + 1

	divisionByZero = "division by zero"
)

var (
	tooLarge = fmt.Sprintf("a number has more than the limit of %d digits", maxDigits)
	ceiling  = sync.OnceValue(func() *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(maxDigits), nil) })
)

// number is an integer of any size. Large is nil exactly when the magnitude is below firstHandle.
type number struct {
	small int
	large *big.Int
}

func numberOf(x int64) number {
	if -firstHandle < x && x < firstHandle {
		return number{small: int(x)}
	}
	return number{large: big.NewInt(x)}
}

// fromBig is not ok if x has too many digits.
func fromBig(x *big.Int) (n number, ok bool) {
	if x.IsInt64() {
		return numberOf(x.Int64()), true
	}
	return number{large: x}, x.CmpAbs(ceiling()) < 0
}

func (n number) big() *big.Int {
	if n.large != nil {
		return n.large
	}
	return big.NewInt(int64(n.small))
}

func (n number) String() string {
	if n.large != nil {
		return n.large.String()
	}
	return strconv.Itoa(n.small)
}

// words measures a large number, for counting the work of arithmetic.
func (n number) words() int {
	if n.large == nil {
		return 0
	}
	return len(n.large.Bits())
}

func (n number) isZero() bool { return n == number{} }

// within reports whether the magnitude is at most limit.
func (n number) within(limit int) bool {
	return n.large == nil && -limit <= n.small && n.small <= limit
}

func (n number) compare(m number) int {
	if n.large == nil && m.large == nil {
		return cmp.Compare(n.small, m.small)
	}
	return n.big().Cmp(m.big())
}

// calculate applies an operator, or names the fault. Division rounds down, and a remainder has the sign of the divisor.
func calculate(a number, operator byte, b number) (result number, fault string) {
	const safeFactor = 1 << 30
	if divides(operator) && b.isZero() {
		return number{}, divisionByZero
	}
	if a.large == nil && b.large == nil && (operator != '*' || a.within(safeFactor) && b.within(safeFactor)) {
		return numberOf(calculateSmall(int64(a.small), operator, int64(b.small))), ""
	}
	result, ok := fromBig(calculateLarge(a.big(), operator, b.big()))
	if !ok {
		return number{}, tooLarge
	}
	return result, ""
}

func divides(operator byte) bool { return operator == '/' || operator == '%' }

func calculateSmall(a int64, operator byte, b int64) int64 {
	switch operator {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	}
	quotient, remainder := a/b, a%b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	if operator == '/' {
		return quotient
	}
	return remainder
}

func calculateLarge(a *big.Int, operator byte, b *big.Int) *big.Int {
	switch operator {
	case '+':
		return new(big.Int).Add(a, b)
	case '-':
		return new(big.Int).Sub(a, b)
	case '*':
		return new(big.Int).Mul(a, b)
	}
	quotient, remainder := new(big.Int).QuoRem(a, b, new(big.Int))
	if remainder.Sign() != 0 && remainder.Sign() != b.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, b)
	}
	if operator == '/' {
		return quotient
	}
	return remainder
}

// bigNumberTable interns large numbers, so that a variable can hold one. Equal numbers get equal handles.
// A handle has its number's sign and lies beyond every small number, so it compares correctly with any of those.
type bigNumberTable struct {
	mutex      sync.RWMutex
	index      map[string]int
	magnitudes []string
}

func (h *bigNumberTable) store(n number) int {
	if n.large == nil {
		return n.small
	}
	magnitude := string(n.large.Bytes())
	h.mutex.Lock()
	defer h.mutex.Unlock()
	i, ok := h.index[magnitude]
	if !ok {
		if h.index == nil {
			h.index = map[string]int{}
		}
		i = len(h.magnitudes)
		h.index[magnitude], h.magnitudes = i, append(h.magnitudes, magnitude)
	}
	return (firstHandle + i) * n.large.Sign()
}

func (h *bigNumberTable) load(value int) number {
	i := max(value, -value) - firstHandle
	if i < 0 {
		return number{small: value}
	}
	h.mutex.RLock()
	defer h.mutex.RUnlock()
	if i >= len(h.magnitudes) {
		return numberOf(int64(value))
	}
	large := new(big.Int).SetBytes([]byte(h.magnitudes[i]))
	if value < 0 {
		large.Neg(large)
	}
	return number{large: large}
}

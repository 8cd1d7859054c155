// Release builds an archive of awstest for each platform, and their checksums. From the top of the module:
//
//	go run ./cmd/awstest/internal/release -version v1.0.0
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"awstest/internal/files"
)

const everyPlatform = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the version to stamp (default: what git describe says)")
	out := flag.String("out", "dist", "the folder to write")
	platforms := flag.String("platforms", everyPlatform, "the platforms to build for")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("release: %q is not a flag; give the version with -version", flag.Arg(0))
	}
	if *version == "" {
		*version = describe()
	}
	if err := release(*version, *out, strings.Split(*platforms, ",")); err != nil {
		log.Fatalf("release: %v", err)
	}
}

func describe() string {
	if name, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output(); err == nil {
		return strings.TrimSpace(string(name))
	}
	return "unreleased"
}

var plainName = regexp.MustCompile(`^[\w.+-]+$`)

// release writes nothing until every platform has been built.
func release(version, out string, platforms []string) error {
	if !plainName.MatchString(version) {
		return fmt.Errorf("%q cannot be part of a file name; write the version like v1.0.0", version)
	}
	manual, err := readManual()
	if err != nil {
		return fmt.Errorf("%w; run this from the top of the module", err)
	}
	var written []member
	var sums bytes.Buffer
	for _, platform := range platforms {
		archive, err := archiveFor(platform, version, manual)
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.content), archive.name)
		written = append(written, archive)
	}
	for _, file := range append(written, member{name: "SHA256SUMS", content: sums.Bytes()}) {
		path := filepath.Join(out, file.name)
		if err := files.Write(path, file.content); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

func readManual() (manual []member, err error) {
	for _, top := range []string{"LICENSE", "README.md", "docs"} {
		err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(path)
			manual = append(manual, member{filepath.ToSlash(path), 0o644, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return manual, nil
}

func archiveFor(platform, version string, manual []member) (member, error) {
	system, processor, ok := strings.Cut(platform, "/")
	if !ok {
		return member{}, fmt.Errorf("%q is not a platform; write it like linux/amd64", platform)
	}
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0"}
	binary, err := build(env, version)
	if err != nil {
		return member{}, err
	}
	notices, err := licences(env)
	if err != nil {
		return member{}, err
	}
	program, extension, pack := "awstest", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "awstest.exe", ".zip", packZip
	}
	folder := strings.Join([]string{"awstest", version, system, processor}, "_")
	content, err := pack(folder, append([]member{{program, 0o755, binary}, {"THIRD-PARTY.txt", 0o644, notices}}, manual...))
	return member{name: folder + extension, content: content}, err
}

const mainPackage = "./cmd/awstest"

func build(env []string, version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "awstest-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary := filepath.Join(scratch, "awstest")
	linking := "-s -w -X main.version=" + version
	_, err = goTool(env, "build", "-trimpath", "-buildvcs=false", "-ldflags", linking, "-o", binary, mainPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// licences returns the licences of the modules in the program, which ask to be passed on with it.
func licences(env []string) ([]byte, error) {
	const moduleAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	list, err := goTool(env, "list", "-deps", "-f", moduleAndFolder, mainPackage)
	if err != nil {
		return nil, err
	}
	var notices bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		fmt.Fprintf(&notices, "==== %s\n\n", module)
		names, _ := fs.Glob(os.DirFS(folder), "LICEN[CS]E*") // Only a bad pattern is an error.
		more, _ := fs.Glob(os.DirFS(folder), "NOTICE*")
		for _, name := range append(names, more...) {
			licence, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&notices, "%s\n", licence)
		}
	}
	return notices.Bytes(), nil
}

func goTool(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s go %s: %w", strings.Join(env, " "), args[0], err)
	}
	return string(output), nil
}

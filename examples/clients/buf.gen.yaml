# In a clone: buf generate --template examples/clients/buf.gen.yaml
# Managed mode supplies the Go and Java file options, which the .proto files leave out.
version: v2
managed:
  enabled: true
  override:
    - file_option: go_package_prefix
      value: example.com/yours/gen/go
    - file_option: java_package_prefix
      value: com.example
plugins:
  - local: protoc-gen-go
    out: gen/go
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: gen/go
    opt: paths=source_relative
  - protoc_builtin: java
    out: gen/java
  - local: protoc-gen-grpc-java
    out: gen/java

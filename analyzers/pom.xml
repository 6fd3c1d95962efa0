<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>acct</groupId>
    <artifactId>acct</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>acct-analyzers</artifactId>
  <description>Turns a dataset into findings.</description>

  <dependencies>
    <dependency>
      <groupId>acct</groupId>
      <artifactId>acct-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

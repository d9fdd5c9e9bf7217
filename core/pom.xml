<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dengon</groupId>
    <artifactId>dengon-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dengon-core</artifactId>
  <description>The API, the engine and the in-memory space</description>

  <properties>
    <!-- Lincheck attaches an agent to the running JVM, and reads fields through Unsafe. -->
    <test.jvm.options>-XX:+EnableDynamicAgentLoading -Xshare:off --sun-misc-unsafe-memory-access=allow</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

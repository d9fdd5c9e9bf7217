<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dengon</groupId>
    <artifactId>dengon-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dengon-acceptance</artifactId>
  <description>Tests that span modules: the contract of every Space, faults and layering</description>

  <properties>
    <test.jvm.options>-Xmx1500m</test.jvm.options>
    <!-- These tests spend much of their time waiting for disks and elections. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dengon</groupId>
      <artifactId>dengon-raft</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.dengon</groupId>
      <artifactId>dengon-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

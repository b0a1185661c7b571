<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reprise</groupId>
    <artifactId>reprise</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>reprise-engine</artifactId>
  <description>Graphs, the scheduler, recording, re-execution, comparison and reports</description>

  <dependencies>
    <dependency>
      <!-- First, so that its ASM wins: Chronicle's manifest names an old one, which target/lib may still hold. -->
      <groupId>org.jacoco</groupId>
      <artifactId>org.jacoco.report</artifactId>
      <version>0.8.16</version>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-mcap</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.reprise</groupId>
      <artifactId>reprise-node-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <version>1.14.1</version>
    </dependency>
    <dependency>
      <groupId>org.java-websocket</groupId>
      <artifactId>Java-WebSocket</artifactId>
      <version>1.6.0</version>
      <exclusions>
        <exclusion>
          <!-- reprise-mcap brings a later one. -->
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
    </dependency>
    <dependency>
      <groupId>org.ddogleg</groupId>
      <artifactId>ddogleg</artifactId>
      <version>1.0.0</version>
      <exclusions>
        <exclusion>
          <!-- Its k-d tree needs nothing else. -->
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.24.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>1.5.9</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.fasterxml.jackson.dataformat</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <!-- It is compiled on the user's machine, against their ROS 2. -->
        <directory>ros2-tap/src</directory>
        <targetPath>dev/reprise/engine/candidate/ros2/tap</targetPath>
      </resource>
      <resource>
        <!-- It is unpacked into each workspace that has a node with a build. -->
        <directory>cpp</directory>
        <targetPath>dev/reprise/engine/workspace/cpp/client</targetPath>
      </resource>
      <resource>
        <!-- It is unpacked into each workspace that has a Python node. -->
        <directory>python/reprise</directory>
        <targetPath>dev/reprise/engine/workspace/python/reprise</targetPath>
        <excludes>
          <exclude>**/__pycache__/**</exclude>
        </excludes>
      </resource>
      <resource>
        <!-- The launcher's JVM options, which the nodes' JVM shares. -->
        <directory>../packaging/launch</directory>
        <targetPath>dev/reprise/engine/runtime</targetPath>
        <includes>
          <include>jvm.options</include>
          <include>tuning.options</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>

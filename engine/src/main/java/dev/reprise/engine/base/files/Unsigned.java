package dev.reprise.engine.base.files;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigInteger;

/** Marks a {@code long} that JSON holds as an unsigned 64-bit number. */
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonSerialize(converter = Unsigned.Write.class)
@JsonDeserialize(converter = Unsigned.Read.class)
public @interface Unsigned {
  final class Write extends StdConverter<Long, BigInteger> {
    @Override
    public BigInteger convert(Long value) {
      return Json.unsigned(value);
    }
  }

  final class Read extends StdConverter<BigInteger, Long> {
    @Override
    public Long convert(BigInteger value) {
      return value.longValue();
    }
  }
}
